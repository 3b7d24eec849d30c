import { limits } from './limits.ts'

let segmenter: Intl.Segmenter | undefined

/** V8 copies the whole input for each segment, so long text is segmented a window at a time. */
const WINDOW = 4 * limits.characterLength

const firstUnits = (text: string, length: number) => text.slice(0, length).replace(/[\ud800-\udbff]$/, '')

/** Splits text into the characters that a reader sees: an emoji family or an accented letter is one. */
export function characters(text: string): string[] {
  if (/^[\t\n -~]*$/.test(text)) return text.split('')
  segmenter ??= new Intl.Segmenter()
  const all: string[] = []
  for (let start = 0; start < text.length; ) {
    const found = Array.from(segmenter.segment(text.slice(start, start + WINDOW)), ({ segment }) => segment)
    const endless = found.findIndex(({ length }) => length > limits.characterLength)
    // The window may end inside a surrogate pair that continues the character before it.
    const whole = found.slice(0, endless >= 0 ? endless : start + WINDOW >= text.length ? undefined : -2)
    if (endless >= 0) whole.push(firstUnits(found[endless] ?? '', limits.characterLength))
    for (const character of whole) start += character.length
    all.push(...whole)
  }
  return all
}

/** The first `max` characters, and how many are left out. */
export function cut(text: string, max: number): { kept: string; rest: number } {
  if (text.length <= max) return { kept: text, rest: 0 }
  const all = characters(text)
  return { kept: all.slice(0, max).join(''), rest: Math.max(0, all.length - max) }
}

/** One line of at most `max` characters, with an ellipsis where it was cut. */
export function oneLine(text: string, max: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  const { kept, rest } = cut(line, max - 1)
  return rest > 1 ? `${kept.trimEnd()}…` : line
}

/** A name as typed (`＃Général`, `@Claude`) in the one form that is stored and compared. */
export const normalName = (name: string): string => name.normalize('NFKC').trim().replace(/^[#@]/, '').toLowerCase()

export const normalChannelName = (name: string): string => normalName(name).replace(/\s+/g, '-')
