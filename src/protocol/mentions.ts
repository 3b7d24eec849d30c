import { limits } from './limits.ts'
import type { Miss } from './mention-shapes.ts'
import { type Named, nameReader, spellingsOf } from './people-names.ts'
import type { Problem } from './problem.ts'
import { quotedOffsets } from './quoted.ts'

export type * from './mention-shapes.ts'

/** A handle or a person's name in a message. `start` and `end` are offsets into the text and include the at sign. */
export interface Mention<Person = Named> {
  handle: string
  start: number
  end: number
  /** Set if it names a person, and then `handle` is empty. */
  person?: Person
}

const URL_OR_HANDLE =
  /(?<![a-z\d+.-])(?:[a-z][a-z\d+.-]*:\/\/|www\.)[!-~]*|(?<![\p{sc=Latin}\d@/\\])@(?:([a-z](?:[\w-]*[a-z\d])?)(?![\p{sc=Latin}\d]|[_-]+[a-z\d]|[./][a-z\d]|@[a-z\d]))?/giu

/** Converts full-width punctuation and letters to ASCII, without moving any offset. */
const narrow = (text: string) => text.replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))

/**
 * Everything that reads as a handle or as one of these people, leaving out URLs, e-mail addresses, paths and npm scopes.
 * The longer reading counts. An older workspace may have a person and an agent of one name, and there it is the agent.
 */
function candidates<Person>(text: string, here: string[], spellings: Map<string, Person>): Mention<Person>[] {
  const narrowed = narrow(text)
  const nameAt = nameReader(spellings)
  const found: Mention<Person>[] = []
  for (const { 0: all, 1: written = '', index: start } of narrowed.matchAll(URL_OR_HANDLE)) {
    if (!all.startsWith('@') || start < (found.at(-1)?.end ?? 0)) continue
    const [handle, end] = [written.toLowerCase(), start + all.length]
    const name = nameAt(narrowed, start + 1)
    if (name && (name.end > end || !here.includes(handle))) found.push({ handle: '', start, ...name })
    else if (handle) found.push({ handle, start, end })
  }
  return found
}

function unquoted<Item extends { start: number }>(text: string, found: Item[]): Item[] {
  if (found.length === 0) return found
  const quoted = quotedOffsets(text)
  return found.filter(({ start }) => !quoted[start])
}

/** The mentions of a message, in order. The composer, the message view and the hub all read it this one way. */
export const findMentions = (text: string, here: string[] = [], people: Named[] = []): Mention[] =>
  /[@＠]/.test(text) ? unquoted(text, candidates(text, here, spellingsOf(people, here))) : []

const stem = (handle: string) => handle.replace(/[\d_-]+$/, '')

/** Whether a letter is wrong, missing, extra, or swapped with the next. */
function isOneKeyOff(a: string, b: string): boolean {
  let same = 0
  while (same < a.length && a[same] === b[same]) same++
  const [x, y] = [a.slice(same), b.slice(same)]
  const swapped = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2)
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || swapped
}

/** Shorter words are too often one key from another. */
const SHORTEST_GUESS = 4

/** Whether `typed` was probably meant as `name`: with another number, a slip of the finger, an ending or without one. */
export function isSlipFor(typed: string, name: string): boolean {
  if (typed.length > 2 * limits.handleLength) return false
  const [a, b] = [stem(typed), stem(name)]
  if (a === b) return true
  if (Math.max(a.length, b.length) < SHORTEST_GUESS) return false
  const begins = (long: string, short: string) => short.length >= SHORTEST_GUESS && long.startsWith(short)
  return isOneKeyOff(a, b) || begins(a, b) || begins(b, a)
}

function likeliest(typed: string, names: string[]): string | undefined {
  const near = names.filter((name) => isSlipFor(typed, name))
  const number = (name: string) => name.slice(stem(name).length)
  const alike = near.filter((name) => stem(name) === stem(typed))
  return alike[0] ?? near.find((name) => number(name) === number(typed)) ?? near[0]
}

/** Who a message wakes and which people it names, given the handles of its channel and those of other channels. */
export function planWakes<Person extends Named>(
  text: string,
  here: string[],
  elsewhere: string[],
  people: Person[] = [],
): { woke: string[]; missed: Miss[]; named: Person[] } {
  const spellings = spellingsOf(people, [...here, ...elsewhere])
  const all = candidates(text, here, spellings)
  const meaning = unquoted(text, all)
  const called = new Set(meaning.map(({ handle }) => handle))
  const forms = [...spellings.keys()]
  const missed: Miss[] = []
  for (const handle of new Set(all.flatMap((mention) => mention.handle || []))) {
    if (here.includes(handle)) {
      if (!called.has(handle)) missed.push({ handle, reason: 'quoted' })
    } else if (called.has(handle)) {
      const reason = elsewhere.includes(handle) ? 'elsewhere' : 'unknown'
      const meant = likeliest(handle, here)
      const guesses = !meant && reason === 'unknown' && missed.length < limits.missNotices
      const meantPerson = guesses ? spellings.get(likeliest(handle, forms) ?? '')?.name : undefined
      missed.push({ handle, reason, ...(meant && { meant }), ...(meantPerson && { meantPerson }) })
    }
  }
  const named = [...new Set(meaning.flatMap(({ person }) => person ?? []))]
  return { woke: [...called].filter((handle) => here.includes(handle)), missed, named }
}

/** The agent that a notice asks about, and offers to wake. */
export const offeredHandle = (problem: Problem | null): string | undefined =>
  problem?.code === 'agentMisspelled' || problem?.code === 'editNamesAgent' ? String(problem.params.meant) : undefined

/** `claude`, or else the first of `claude2`, `claude3`, … that nobody has had. */
export function freeHandle(wanted: string, taken: string[]): string {
  let handle = wanted
  for (let n = 2; taken.includes(handle); n++) handle = `${stem(wanted)}${n}`
  return handle
}

/** A request without the handles that it begins with, unless those are all that it has. */
export const withoutHandles = (request: string): string => request.replace(/^(?:[@＠][\w-]+[\s,:]*)+/, '') || request
