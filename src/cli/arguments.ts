import { resolve } from 'node:path'
import { InvalidArgumentError, Option } from 'commander'
import { limits } from '../protocol/limits.ts'
import { ProblemError } from '../protocol/problem.ts'
import { normalName } from '../protocol/text.ts'
import { decodeText } from '../system/text.ts'

/** An option that takes one of a few words, in any letter case. */
export function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser((value) => {
    if (!words.includes(normalName(value))) throw new InvalidArgumentError(`Choose from ${words.join(', ')}.`)
    return normalName(value)
  })
}

/** The providers are in its flags, so that the error for a missing one lists them. */
export const providerOption = (ids: readonly string[]): Option =>
  choice(`--provider <${ids.join('|')}>`, 'which CLI', ids).makeOptionMandatory()

export function count(value: string): number {
  if (!/^[1-9]\d*$/.test(normalName(value))) throw new InvalidArgumentError('It must be a whole number from 1.')
  return Number(normalName(value))
}

export const orNone =
  (parse: (value: string) => number) =>
  (value: string): number | 'none' =>
    normalName(value) === 'none' ? 'none' : parse(value)

export function dollars(value: string): number {
  const amount = Number(normalName(value).replace(/^\$/, ''))
  if (!(amount > 0)) throw new InvalidArgumentError('It must be an amount in US dollars, such as 12.50.')
  return amount
}

/** A text argument, where `-` stands for standard input. */
export async function textOrInput(value: string): Promise<string> {
  if (value !== '-') return value
  const pieces: Buffer[] = []
  let size = 0
  for await (const piece of process.stdin) {
    pieces.push(piece)
    size += piece.length
    // UTF-16 takes up to twice the room that the same text will.
    if (size > 2 * limits.bodyBytes) throw new ProblemError('tooLarge', { limit: `${limits.bodyBytes / 1e6} MB` })
  }
  return decodeText(Buffer.concat(pieces), 'stdin')
}

export const stopRunsOption = (): Option =>
  new Option('--stop-runs', 'confirm that runs under way may be stopped, with their work saved')

/** Gathers the values of an option that can be repeated. */
export const gather = (value: string, values: string[] = []): string[] => [...values, value]

/** For an option whose second value would replace its first. `why` completes the error. */
export const once =
  (why: string) =>
  (value: string, earlier?: string): string => {
    if (earlier !== undefined) throw new InvalidArgumentError(`It was given before, and ${why}.`)
    return value
  }

/** A day or a moment, such as 2027-01-31, as epoch milliseconds. A bare day starts at local midnight. */
export function moment(value: string): number {
  const text = value.normalize('NFKC').trim()
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN
  // Date.parse reads 31 February as a day in March.
  const date = text.slice(0, 10)
  if (Number.isNaN(time) || new Date(date).toJSON()?.slice(0, 10) !== date)
    throw new InvalidArgumentError('Write it like 2027-01-31 or 2027-01-31T09:30.')
  return time
}

/** The host expands a leading ~; any other relative path is relative to this shell. */
export const folderOf = (path: string): string => (/^~(\/|$)/.test(path) ? path : resolve(path))

export const commaList = (text: string): string[] =>
  text
    .split(/[,、，]/)
    .map((item) => item.trim())
    .filter(Boolean)
