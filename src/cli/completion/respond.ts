import type { Command } from 'commander'
import { split } from 'shlex'
import { oneLine } from '../../protocol/text.ts'
import { createCli } from '../cli.ts'
import { inert } from '../output.ts'
import { offersFor } from './offers.ts'

/** The shell is blocked meanwhile, so a hub that is slower than this gives no completions. */
const PATIENCE_MS = 5000
const DESCRIPTION_LENGTH = 70

/** A line's words. The last is the one being typed, which may be empty, or inside a quote that is still open. */
function wordsOf(line: string): { words: string[]; quoted: boolean } {
  for (const closing of ['', '"', "'"]) {
    try {
      const words = split(`${line}.${closing}`)
      return { words: [...words.slice(0, -1), words.at(-1)?.slice(0, -1) ?? ''], quoted: closing !== '' }
    } catch {}
  }
  return { words: [], quoted: false }
}

/** Bash puts an offer on the line as it is, and in place of only the part after a sign such as `=`. */
function forBash(values: string[], typed: string, replaced: string, quoted: boolean): string[] {
  const kept = typed.length - (quoted ? replaced : replaced.replace(/\\(.)/g, '$1')).length
  const parts = values.filter((value) => value.startsWith(typed)).map((value) => value.slice(kept))
  return quoted
    ? parts.filter((part) => !/["'`$\\!]/.test(part))
    : parts.map((part) => part.replace(/[^\w@%+=:,./\P{ASCII}-]/gu, '\\$&'))
}

/** Answers a script of scripts.ts. */
export async function respond(program: Command, line: string, replaced?: string): Promise<void> {
  setTimeout(() => process.exit(), PATIENCE_MS).unref()
  const { words, quoted } = wordsOf(line)
  const [before, typed] = [words.slice(1, -1), words.at(-1) ?? '']
  const found = await offersFor(program, before, typed, createCli(before, () => false).api)
  if (typeof found === 'string') return void process.stdout.write(`${found}\n`)
  const offers = found.filter(([value]) => value === inert(value) && !/[\t\n]/.test(value))
  const values = offers.map(([value]) => value)
  const lines =
    replaced === undefined
      ? offers.map(([value, about]) => (about ? `${value}\t${inert(oneLine(about, DESCRIPTION_LENGTH))}` : value))
      : forBash(values, typed, replaced, quoted)
  process.stdout.write(`${['words', ...lines].join('\n')}\n`)
}
