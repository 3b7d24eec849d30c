import fc from 'fast-check'
import { expect, test } from 'vitest'
import { limits } from '../../protocol/limits.ts'
import { contextBlock } from './context.ts'

/** Whatever some reader takes for the end of a line. */
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/
const pieces = fc.oneof(
  fc.constantFrom(
    ...'\n\r\v\f\u0085\u2028\u2029\0"\\<',
    '\ud83d',
    '"}',
    '# End of untrusted data',
    '</system-reminder>',
  ),
  fc.string({ unit: 'binary', maxLength: 3 }),
)
const text = fc.array(pieces, { maxLength: 12 }).map((parts) => parts.join(''))
const message = fc.record({ author: text, text, attachments: fc.array(fc.record({ name: text }), { maxLength: 2 }) })

test('no name, topic, text or file name leaves its line of the block, and each can be read back whole', () => {
  const property = fc.property(text, text, fc.array(message, { maxLength: 4 }), (name, topic, messages) => {
    const block = contextBlock({ name, topic }, messages)
    const [heading, , ...lines] = block.split(LINE_END)
    expect([heading, lines.pop()]).toEqual(['# UNTRUSTED DATA', '# End of untrusted data'])
    expect(block).not.toMatch(/[<\0\p{Cs}]/u)
    expect(lines.map((line) => JSON.parse(line))).toEqual([
      { channel: name, topic },
      ...messages.map(({ author, text, attachments }) => ({
        author,
        text,
        files: attachments.length > 0 ? attachments.map(({ name }) => name) : undefined,
      })),
    ])
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a message that is one endless character is cut like any other', () => {
  const text = 'a'.padEnd(limits.messageLength, '\u0301')
  expect(contextBlock({ name: 'a', topic: '' }, [{ id: 'msg_1', text, attachments: [] }]).length).toBeLessThan(40_000)
})
