const LENGTH = 99_000
const many = (piece, length = LENGTH) => piece.repeat(length / piece.length)
const nested = (opening, closing) => `${many(opening, LENGTH / 2)}a${many(closing, LENGTH / 2)}`

/** Messages within the limit that a careless parser needs quadratic time or a deep stack for. */
export const COSTLY_TEXTS = {
  quotes: many('>'),
  lists: many('1. '),
  brackets: nested('[', ']'),
  images: nested('![', '](a)'),
  emphasis: nested('*a **a ', ' a** a*'),
  comments: many('a<!-- '),
  addresses: many('www.a_'),
  links: many('[a]('),
  ticks: Array.from({ length: 440 }, (_, n) => '`'.repeat(n + 1)).join(' '),
  fence: `${many('`')}a\``,
  blanks: `a${many(' ')}b${many('\n', 500)}c`,
  atSigns: many('@a_'),
  handle: `@a${many('_-')}é`,
  digits: `@a${many('1')}a`,
  nearMisses: Array.from({ length: 8000 }, (_, n) => `@acp${n + 100}`).join(' '),
  camelCase: many('aB'),
  marks: `a${many('\u0301', LENGTH / 2)}${many('語', LENGTH / 2)}`,
  kerning: many('ГА', 30_000),
  flags: many('🇯🇵'),
}
