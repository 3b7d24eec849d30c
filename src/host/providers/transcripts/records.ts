import { readdir } from 'node:fs/promises'
import type { TranscriptEntry } from '../../../protocol/reports.ts'
import type { Question } from '../../../protocol/session-events.ts'
import type { Env } from '../../environment/child-env.ts'
import { type Json, parseObject } from '../json.ts'
import { type Line, linesFrom } from './lines.ts'

/** A tool call as the model made it, uncut. */
export interface Call {
  id: string
  name: string
  input: unknown
}

/** What one line of a transcript says. It never depends on other lines, so a file can be read from anywhere. */
export interface Row {
  /** 0 if the line has no time. */
  at: number
  events: TranscriptEntry['event'][]
  turn?: 'started' | 'ended'
  title?: string
  /** Whether a person chose the title. Such a title stands against a made-up one. */
  named?: boolean
  /** A repeat of the last prompt. */
  recalled?: string
  model?: string
  calls?: Call[]
  /** A call that has been permitted and is running. */
  running?: string
  /** The sender's id of a message that the session has taken in. */
  delivered?: string
  /** Questions that the agent does not wait for. */
  asked?: { id: string; questions: Question[] }
}

/** Where a conversation comes from, as its first lines say. */
export interface Origin {
  cwd: string
  /** A sub-agent, or a thread that only serves another. */
  helper: boolean
  /** The conversation that started it. */
  parent: string
  /** What its parent calls it. */
  label: string
  /** Whether it says that a program other than Thorp started it. */
  foreign: boolean
  /** Whether it says that it began in the provider's interactive terminal UI. */
  inTerminal?: boolean
}

/** How one provider keeps its conversations. */
export interface Records {
  /** Each conversation's transcript, by the provider's id. */
  files(env: Env): Promise<Map<string, string>>
  find(env: Env, id: string): Promise<string | undefined>
  /** Titles that are kept outside the transcripts, by id. */
  titles?(env: Env): Promise<Map<string, string>>
  /** False for a line that surely has no row, or with `wordsOnly` no prompt, reply or title. It saves the parse. */
  matters(line: Buffer, wordsOnly: boolean): boolean
  rowOf(json: Json, cwd: string): Row
  originOf(json: Json): Origin | undefined
}

/** Both providers' ids. Only an id that passes this may become part of a path. */
export const isUuid = (id: string): boolean => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)

export const namesIn = (dir: string): Promise<string[]> => readdir(dir).catch(() => [])

export const timeOf = (timestamp: unknown): number => (typeof timestamp === 'string' && Date.parse(timestamp)) || 0

export function readRow(records: Records, { bytes }: Line, cwd: string, wordsOnly = false): Row {
  return records.matters(bytes, wordsOnly) ? records.rowOf(parseObject(bytes.toString()), cwd) : { at: 0, events: [] }
}

/** The line that gives the origin is among the first. */
const MAX_HEAD_BYTES = 4_000_000

export async function readOrigin(records: Records, path: string): Promise<Origin | undefined> {
  for await (const { bytes, end } of linesFrom(path, 0)) {
    const origin = records.originOf(parseObject(bytes.toString()))
    if (origin || end > MAX_HEAD_BYTES) return origin
  }
}
