import { homedir } from 'node:os'
import { styleText } from 'node:util'
import { UNSEEN } from '../protocol/unseen.ts'

const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Escapes control characters. The escapes are JSON's, so the result of `JSON.stringify` keeps its value. */
export const inert = (text: string): string =>
  text.replace(UNSEEN, (character) => character.split('').map(escaped).join(''))

/** Chooses each line's style. Styles go on last, so no text can bring its own. */
export type Look = (line: string, index: number) => 'bold' | 'dim' | 'red' | 'green' | 'cyan' | undefined

/** For blocks that have a heading of several fields, and an indented body. */
export const headed: Look = (line) => (/^\S.* {2}/.test(line) ? 'bold' : undefined)

/** Undefined in a pipe. */
export const terminalWidth = (): number | undefined =>
  process.stdout.isTTY ? process.stdout.columns || Infinity : undefined

export function printText(text: string, look?: Look): void {
  const { stdout } = process
  const paint = (line: string, index: number) => {
    const style = look?.(line, index)
    return style ? styleText(style, line) : line
  }
  const shown = stdout.isTTY && stdout.hasColors() ? inert(text).split('\n').map(paint).join('\n') : inert(text)
  stdout.write(`${shown}\n`)
}

export function printError(text: string): void {
  process.stderr.write(`${inert(text)}\n`)
}

export const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ')

type Parts = (string | false | null | undefined)[]

/** Joins the parts that there are. */
export const joinSome = (separator: string, parts: Parts): string => parts.filter(Boolean).join(separator)

export const lines = (...parts: Parts): string => joinSome('\n', parts)

export const some = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

export const shortPath = (path: string): string =>
  path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path

export const day = (time: number): string => new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' })

export function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  if (minutes < 60) return minutes < 1 ? 'now' : `${minutes}m`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 24 / 60)}d`
}
