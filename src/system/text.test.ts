import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeText, previewText } from './text.ts'

const utf16 = (text) => Buffer.from(text, 'utf16le')

test('text is the same in UTF-8, with or without a byte order mark, and in either UTF-16', () => {
  const texts = fc.string({ unit: 'binary' }).filter((text) => !/\0|^\ufeff/.test(text))
  const same = fc.property(texts, (text) => {
    const marked = `\ufeff${text}`
    for (const bytes of [Buffer.from(text), Buffer.from(marked), utf16(marked), utf16(marked).swap16()])
      expect(decodeText(bytes, 'a file')).toBe(text)
  })
  fc.assert(same, { seed: 1, examples: [['a log with \ufffd in it']] })
})

test.each([
  ['Latin-1', Buffer.from('café au lait', 'latin1')],
  ['UTF-16 with no mark', utf16('hello')],
  ['UTF-16 that is cut short', utf16('\ufeffhello').subarray(0, -1)],
  ['UTF-32', Buffer.from('fffe000068000000', 'hex')],
  ['a picture', Buffer.from('89504e470d0a1a0a', 'hex')],
])('%s is refused by the name of its source', (_, bytes) => {
  expect(() => decodeText(bytes, 'notes.txt')).toThrow('Thorp cannot read notes.txt: it is not text')
})

test('a preview shows what it can', () => {
  expect([utf16('\ufeffcafé'), Buffer.from('café!', 'latin1')].map(previewText)).toEqual(['café', 'caf\ufffd!'])
})
