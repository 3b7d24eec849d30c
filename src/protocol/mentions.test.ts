import fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { describe, expect, test } from 'vitest'
import { findMentions, freeHandle, planWakes } from './mentions.ts'
import { nameKey } from './people-names.ts'

const handles = (text) => findMentions(text).map(({ handle }) => handle)

describe('findMentions', () => {
  test.each([
    ['これを@claudeに頼む', ['claude']],
    ['＠claude　見て', ['claude']],
    ['＠ｃｌａｕｄｅ２ お願い', ['claude2']],
    ['@Claude,', ['claude']],
    ['@claude2お願い', ['claude2']],
    ['(@claude) and @codex.', ['claude', 'codex']],
    ["@claude's turn", ['claude']],
    ['**@claude** _@codex_', ['claude', 'codex']],
    ['- @code-bot: go', ['code-bot']],
    ['```\ncode\n```\n@claude', ['claude']],
    ['> quoted\n\n@claude', ['claude']],
    ['> quoted\n@claude fix it', ['claude']],
    ['https://example.test を@claudeに', ['claude']],
    ['a stray ` and @claude', ['claude']],
    ['1. first\n    @claude second', ['claude']],
  ])('finds the handles in %j', (text, expected) => expect(handles(text)).toEqual(expected))

  test.each([
    '`@claude`',
    '``a ` @claude``',
    '```js\n@claude\n```',
    '```\nnever closed @claude',
    '~~~\r\n@claude\r\n~~~',
    'text\n\n    @claude indented',
    '> @claude said',
    '- > @claude nested',
    'https://example.test/@claude',
    'https://example.test/?to=@claude',
    'www.example.test/#@claude',
    '[link](mailto:@claude)',
    'me@claude.ai',
    'josé@claude',
    '田中@claude.ai',
    'npm i @claude/sdk',
    'npm i @claude-code/sdk',
    'node_modules/@claude',
    '\\@claude',
    '@claudé',
    '@ claude',
  ])('finds none in %j', (text) => expect(handles(text)).toEqual([]))

  const pieces = fc.constantFrom(
    '@claude',
    '＠codex',
    '@',
    '`',
    '```',
    '> ',
    '\n',
    ' ',
    'に',
    'a',
    '/',
    '.',
    '[',
    '](',
    ')',
    '😀',
  )
  const texts = fc.array(pieces, { maxLength: 25 }).map((parts) => parts.join(''))

  test('gives ordered ranges that hold exactly their handle', () => {
    const property = fc.property(texts, (text) => {
      let last = 0
      for (const { handle, start, end } of findMentions(text)) {
        expect(start).toBeGreaterThanOrEqual(last)
        expect(text.slice(start, end).normalize('NFKC').toLowerCase()).toBe(`@${handle}`)
        last = end
      }
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })

  test('agrees with a full Markdown parser on what is plain text', () => {
    const words = fc.array(fc.constantFrom('word', '@h', '`@h`', '`', '``', '[@h](u)', '**@h**'), { maxLength: 5 })
    const line = words.map((parts) => `text ${parts.join(' ')}`)
    const forms = [
      '%',
      '%\n%',
      '> %',
      '- %\n- %',
      '1. %\n   %',
      '```\n%\n```',
      '- %\n  ```\n  %\n  ```',
      '%\n\n    %',
      '## %',
    ]
    const block = fc.tuple(fc.constantFrom(...forms), line).map(([form, text]) => form.replaceAll('%', text))
    const plain = (node) => {
      if (node.type === 'text') return node.value
      return ['blockquote', 'link'].includes(node.type) ? '' : (node.children ?? []).map(plain).join(' ')
    }
    const property = fc.property(fc.array(block, { maxLength: 5 }), (blocks) => {
      const text = blocks.join('\n\n')
      expect(handles(text)).toHaveLength(plain(fromMarkdown(text)).split('@h').length - 1)
    })
    fc.assert(property, { seed: 3, numRuns: 300 })
  })

  test('finds nothing in any text once it is fenced or quoted', () => {
    const property = fc.property(texts, (text) => {
      expect(handles(`~~~\n${text}\n~~~`)).toEqual([])
      expect(handles(text.replace(/^/gm, '> '))).toEqual([])
    })
    fc.assert(property, { seed: 2, numRuns: 300 })
  })
})

test('planWakes wakes each agent once and says why others are not woken', () => {
  const text = '@claude2 @Claude2 `@codex` @claude @reviewer @nobody'
  expect(planWakes(text, ['claude2', 'codex'], ['claude', 'reviewer'])).toEqual({
    woke: ['claude2'],
    named: [],
    missed: [
      { handle: 'codex', reason: 'quoted' },
      { handle: 'claude', reason: 'elsewhere', meant: 'claude2' },
      { handle: 'reviewer', reason: 'elsewhere' },
      { handle: 'nobody', reason: 'unknown' },
    ],
  })
})

test('freeHandle numbers a taken handle', () => {
  expect(freeHandle('claude', [])).toBe('claude')
  expect(freeHandle('claude', ['claude', 'claude2'])).toBe('claude3')
  expect(freeHandle('claude2', ['claude2'])).toBe('claude3')
})

describe('people', () => {
  const names = [
    'Olivia',
    'Ann',
    'Ann Lee',
    'Camille Lefèvre',
    'Alex Kim',
    'Alex Roy',
    'Claude Dupont',
    '田中 太郎',
    'ガク',
    'Иван',
    'codex',
  ]
  const people = names.map((name) => ({ id: name, name }))
  const plan = (text, here = ['claude', 'codex']) => planWakes(text, here, [], people)

  test.each([
    ['@olivia, and @OLIVIA’s', ['Olivia']],
    ['＠Ｏｌｉｖｉａさん', ['Olivia']],
    ['@Ann Lee and @Ann Leeds', ['Ann Lee', 'Ann']],
    ['@Ann\nLee', ['Ann']],
    ['@camille  lefe\u0300vre!', ['Camille Lefèvre']],
    ['@Camille', ['Camille Lefèvre']],
    ['@camille lefevre', ['Camille Lefèvre']],
    ['これは＠田中　太郎さんへ', ['田中 太郎']],
    ['@田中さん', ['田中 太郎']],
    ['@ｶﾞｸ', ['ガク']],
    ['@ИВАН', ['Иван']],
    ['@Claude Dupont', ['Claude Dupont']],
    ['**@Alex Roy**', ['Alex Roy']],
  ])('%j names %j, and no agent', (text, expected) => {
    expect(plan(text)).toEqual({ woke: [], missed: [], named: expected.map((name) => ({ id: name, name })) })
  })

  test.each([
    '@Annie @Ann_x @Ann.dev @olivia/sdk @Иванов @ガクﾞ',
    '@Alex',
    'ann@olivia.test https://example.test/?to=@olivia',
    '`@Olivia`\n> @Ann Lee',
  ])('%j names nobody', (text) => expect(plan(text).named).toEqual([]))

  test('an agent keeps its handle from a first name, and in its channel from a stored person of that name', () => {
    expect(plan('@claude @Codex')).toEqual({ woke: ['claude', 'codex'], missed: [], named: [] })
    expect(plan('@Codex', []).named).toMatchObject([{ name: 'codex' }])
  })

  test('a slip in a name is told from one in a handle', () => {
    expect(plan('@Oliva').missed).toEqual([{ handle: 'oliva', reason: 'unknown', meantPerson: 'Olivia' }])
  })

  test('any name that shows something is found as it is written', () => {
    const letters = fc.constantFrom(...'aZ9 é.-ßİΣЖ田ガ😀', 'ｶﾞ', 'Ａ', '\u200b')
    const names = fc.array(letters, { minLength: 1, maxLength: 12 }).map((parts) => parts.join('').trim())
    const property = fc.property(names, (name) => {
      fc.pre(nameKey(name) !== '' && !/^[\s\u200b]/.test(name))
      expect(planWakes(`(@${name})`, [], [], [{ id: 'one', name }]).named).toHaveLength(1)
    })
    fc.assert(property, { seed: 4, numRuns: 500 })
  })
})

test.each([
  ['cluade', 'claude'],
  ['claud', 'claude'],
  ['clause', 'claude'],
  ['claude-code', 'claude'],
  ['cluade2', 'claude2'],
  ['codx', 'codex'],
  ['review', 'reviewer'],
  ['param', undefined],
  ['cloud', undefined],
  ['qb', undefined],
])('@%s is taken for @%s', (typed, meant) => {
  expect(planWakes(`@${typed}`, ['claude', 'claude2', 'codex', 'reviewer', 'qa'], []).missed[0].meant).toBe(meant)
})
