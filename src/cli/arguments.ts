import { text } from 'node:stream/consumers'
import { InvalidArgumentError, Option } from 'commander'
import { normalName } from '../protocol/text.ts'

/** An option that takes one of a few words, in any letter case. */
export function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser((value) => {
    if (!words.includes(normalName(value))) throw new InvalidArgumentError(`Choose from ${words.join(', ')}.`)
    return normalName(value)
  })
}

export function count(value: string): number {
  if (!/^[1-9]\d*$/.test(normalName(value))) throw new InvalidArgumentError('It must be a whole number from 1.')
  return Number(normalName(value))
}

/** A text argument, where `-` stands for standard input. */
export const textOrInput = async (value: string): Promise<string> => (value === '-' ? text(process.stdin) : value)
