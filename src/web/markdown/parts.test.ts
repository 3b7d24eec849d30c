import fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { expect, test } from 'vitest'
import { COSTLY_TEXTS } from '../../../test/support/costly-texts.ts'
import { partsOf } from './parts.ts'

const blocksIn = (text) => fromMarkdown(text).children.map(({ type, value }) => [type, value])

test('the parts of any text add up to it', () => {
  const piece = fc.constantFrom(
    '\n',
    '\r',
    '\n\n',
    '```',
    '~~~',
    '> ',
    '- ',
    '    ',
    'a',
    '*'.repeat(1500),
    '>'.repeat(70),
  )
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
    const text = pieces.join('')
    const parts = partsOf(text)
    expect(parts.map((part) => part.text).join('')).toBe(text)
    for (const part of parts) expect(text.startsWith(part.text, part.start)).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a long report keeps every block, and code of any length stays code', () => {
  const section = '## Step\n\nSome **bold** text, with `code`.\n\n- one\n\n  more\n- two\n\n```js\na()\n\nb()\n```\n'
  const report = `${section.repeat(100)}\n~~~\n${'[{"a": 1}],\n\n'.repeat(500)}~~~\nThe end.`
  const parts = partsOf(report)
  expect(parts.length).toBeGreaterThan(2)
  expect(parts.filter(({ plain }) => plain)).toEqual([])
  expect(parts.flatMap(({ text }) => blocksIn(text))).toEqual(blocksIn(report))
  expect(partsOf(section.repeat(40))).toHaveLength(1)
})

test.for(['quotes', 'lists', 'brackets', 'images', 'emphasis', 'comments', 'addresses'])(
  'a message of nothing but %s is not parsed, also behind a fence that has ended',
  (kind) => {
    const text = COSTLY_TEXTS[kind]
    expect(partsOf(text)).toEqual([{ start: 0, text, plain: true }])
    expect(partsOf(`\`\`\`\r   \`\`\`\`\r${text}`).map(({ plain }) => plain)).toEqual([false, true])
  },
)
