import type { Env } from '../../environment/child-env.ts'
import { summarize } from '../display.ts'
import { type Line, linesBefore, linesFrom } from './lines.ts'
import { type Records, readRow } from './records.ts'

/** How much of a transcript's end is searched for its title, and how much of either end for a prompt. */
const TITLE_BYTES = 64_000
const PROMPT_BYTES = 1_000_000

/** The first title, preferring one that a person chose, or else the first prompt, in some lines. */
async function taskIn(records: Records, lines: AsyncIterable<Line>): Promise<string> {
  let [madeUp, prompt, bytes] = ['', '', 0]
  for await (const line of lines) {
    const mayHaveTitle = !records.titles && line.bytes.includes('-title"')
    if (!prompt || mayHaveTitle) {
      const { title = '', named, recalled = '', events } = readRow(records, line, '/', true)
      if (title && named) return summarize(title)
      madeUp ||= title
      prompt ||= events.flatMap((event) => (event.type === 'prompt' ? event.text : []))[0] ?? recalled
    }
    bytes += line.end - line.start
    if (prompt || madeUp ? records.titles || bytes > TITLE_BYTES : bytes > PROMPT_BYTES) break
  }
  return summarize(madeUp || prompt)
}

/** A transcript's title, or else its last prompt. */
export const readTitle = async (records: Records, path: string): Promise<string> =>
  (await taskIn(records, linesBefore(path))) || (await taskIn(records, linesFrom(path, 0)))

/** The same by the provider's id. It is empty for a conversation that has no record yet. */
export async function titleOf(records: Records, env: Env, id: string): Promise<string> {
  const path = await records.find(env, id)
  return path ? (await records.titles?.(env))?.get(id) || readTitle(records, path) : ''
}
