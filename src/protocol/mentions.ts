import type { Miss } from './mention-shapes.ts'
import { quotedOffsets } from './quoted.ts'

export type * from './mention-shapes.ts'

/** A handle in a message. `start` and `end` are offsets into the text and include the at sign. */
export interface Mention {
  handle: string
  start: number
  end: number
}

const URL_OR_HANDLE =
  /(?<![a-z\d+.-])(?:[a-z][a-z\d+.-]*:\/\/|www\.)[!-~]*|(?<![\p{sc=Latin}\d@/\\])@([a-z](?:[\w-]*[a-z\d])?)(?![\p{sc=Latin}\d]|[_-]+[a-z\d]|[./][a-z\d]|@[a-z\d])/giu

/** Full-width signs and letters as their ASCII twins; every offset stays the same. */
const narrow = (text: string) => text.replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))

/** Everything that reads as a handle, leaving out URLs, e-mail addresses, paths and npm scopes. */
function candidates(text: string): Mention[] {
  return [...narrow(text).matchAll(URL_OR_HANDLE)].flatMap(({ 0: all, 1: handle, index }) =>
    handle ? [{ handle: handle.toLowerCase(), start: index, end: index + all.length }] : [],
  )
}

/** The mentions of a message, in order. The composer, the message view and the hub all ask this one function. */
export function findMentions(text: string): Mention[] {
  const found = candidates(text)
  if (found.length === 0) return found
  const quoted = quotedOffsets(text)
  return found.filter(({ start }) => !quoted[start])
}

const stem = (handle: string) => handle.replace(/[\d_-]+$/, '')

/** Who a message wakes, given the handles of its channel and those of other channels. */
export function planWakes(text: string, here: string[], elsewhere: string[]): { woke: string[]; missed: Miss[] } {
  const named = new Set(findMentions(text).map(({ handle }) => handle))
  const missed: Miss[] = []
  for (const handle of new Set(candidates(text).map((mention) => mention.handle))) {
    if (here.includes(handle)) {
      if (!named.has(handle)) missed.push({ handle, reason: 'quoted' })
    } else if (named.has(handle)) {
      const meant = here.find((other) => stem(other) === stem(handle))
      missed.push({ handle, reason: elsewhere.includes(handle) ? 'elsewhere' : 'unknown', ...(meant && { meant }) })
    }
  }
  return { woke: [...named].filter((handle) => here.includes(handle)), missed }
}

/** `claude`, or else the first of `claude2`, `claude3`, … that nobody has had. */
export function freeHandle(wanted: string, taken: string[]): string {
  let handle = wanted
  for (let n = 2; taken.includes(handle); n++) handle = `${stem(wanted)}${n}`
  return handle
}
