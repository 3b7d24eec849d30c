import { characters } from './text.ts'

/** Scripts that are written without spaces are indexed by the character, and found as runs of characters. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}`
const WORD = new RegExp(
  String.raw`(?=[\p{L}\p{N}])[${UNSPACED}][\p{M}\uff9e\uff9f]*|\p{Extended_Pictographic}|[\p{L}\p{N}](?:(?![${UNSPACED}])[\p{L}\p{N}]|\p{M})*`,
  'gu',
)
/** The boundary inside a word such as `retryLimit`, so that each part can be searched for. */
const PART = /\p{Ll}(?=\p{Lu})/gu

const LIGATURES: Record<string, string> = { œ: 'oe', æ: 'ae', ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ς: 'σ' }

/** A word without its case, its Latin accents or its width. */
function fold(word: string): string {
  if (/^\w+$/.test(word)) return word.toLowerCase()
  const bare = word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{N}\p{M}\p{Extended_Pictographic}]/gu, '')
  return bare.replace(/[œæßøłđς]/g, (letter) => LIGATURES[letter] ?? letter).normalize('NFC')
}

interface Word {
  word: string
  start: number
  end: number
}

const wordsOf = (text: string): Word[] =>
  Array.from(text.matchAll(WORD), ({ 0: found, index }) => ({
    word: fold(found),
    start: index,
    end: index + found.length,
  }))

/** The parts of camel-case words. They are indexed after all the text's own words, so that phrases still match. */
function partsOf(text: string, words: Word[]): Word[] {
  return words.flatMap(({ start, end }) => {
    const cuts = Array.from(text.slice(start, end).matchAll(PART), ({ 0: { length }, index }) => start + index + length)
    if (cuts.length === 0) return []
    return [start, ...cuts].map((from, i) => ({
      word: fold(text.slice(from, cuts[i] ?? end)),
      start: from,
      end: cuts[i] ?? end,
    }))
  })
}

function allWords(text: string): Word[] {
  const words = wordsOf(text)
  return words.concat(partsOf(text, words))
}

export const indexedWords = (text: string): string =>
  allWords(text)
    .map(({ word }) => word)
    .join(' ')

/** Words that must match as a phrase. With `prefix`, the last may be the start of a longer word. */
export interface Term {
  words: string[]
  prefix: boolean
}

/** Shorter starts match too much to be of use. */
const MIN_PREFIX = 3

export function termsOf(query: string): Term[] {
  return [...query.matchAll(/["“”＂「«]([^"“”＂」»]*)["“”＂」»]|\S+/g)].flatMap(([piece, quoted]) => {
    const words = wordsOf(piece).flatMap(({ word }) => word || [])
    const last = words.at(-1)
    return last ? [{ words, prefix: quoted === undefined && last.length >= MIN_PREFIX }] : []
  })
}

function matches(words: Word[], terms: Term[]): [number, number][] {
  const found: [number, number][] = []
  for (const [i, { start }] of words.entries()) {
    for (const term of terms) {
      const last = term.words.length - 1
      const fits = (wanted: string, n: number) =>
        term.prefix && n === last ? words[i + n]?.word.startsWith(wanted) : words[i + n]?.word === wanted
      if (term.words.every(fits)) found.push([start, words[i + last]?.end ?? start])
    }
  }
  return found.sort((a, b) => a[0] - b[0] || b[1] - a[1])
}

const LEAD_CHARACTERS = 40
const EXCERPT_CHARACTERS = 200

/** One line of a text around its first match, and where the matches are in it. */
export function excerptOf(text: string, terms: Term[]): { excerpt: string; marks: [number, number][] } {
  const line = text.replace(/\s+/g, ' ').trim()
  const first = matches(allWords(line), terms)[0]?.[0] ?? 0
  const near = characters(line.slice(0, first)).slice(-LEAD_CHARACTERS).join('')
  const lead = near.length < first ? near.replace(/^\S{0,15} /, '') : near
  const rest = characters(line.slice(first)).slice(0, EXCERPT_CHARACTERS).join('')
  const excerpt = `${lead.length < first ? '…' : ''}${lead}${rest}${first + rest.length < line.length ? '…' : ''}`
  const marks: [number, number][] = []
  for (const mark of matches(allWords(excerpt), terms)) if (mark[0] >= (marks.at(-1)?.[1] ?? 0)) marks.push(mark)
  return { excerpt, marks }
}
