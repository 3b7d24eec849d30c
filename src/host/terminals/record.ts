import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { ProviderId } from '../../protocol/provider.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import type { SentMessage, TerminalMode } from '../../protocol/village.ts'
import { readJsonFile, unlessUnreadable } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'
import type { Json } from '../providers/json.ts'
import type { Message } from '../providers/provider.ts'
import type { InTask } from '../sessions/sources.ts'

/** What is kept of a terminal session besides its journal, which lasts only as long as its CLI runs. */
export interface TerminalRecord {
  id: string
  provider: ProviderId
  cwd: string
  /** The person's folder whose environment it gets. For a worktree, that is the one it was made from. */
  project?: string
  mode: TerminalMode
  inTask?: InTask
  startedAt: number
  /** When its CLI was last started. */
  launchedAt: number
  setup: Json
  /** The conversation that the CLI was told to go on with. */
  resume: string | null
  resumedFresh: boolean
  /** To be sent once the CLI is ready. */
  first: Message[]
  // The rest is as of the launch while the CLI runs, and as of its end after that.
  /** Whether there is a conversation that could be lost. */
  used: boolean
  task: string
  lastWords: string
  outbox: SentMessage[]
  ended: { at: number; state: SessionState } | null
}

const KEEP_MS = 30 * 24 * 3600 * 1000
const KEEP_COUNT = 200

export const SESSION_ID = /^\w[\w:-]{0,200}$/

export const folderOf = (dir: string, id: string): string => join(dir, id)
const fileOf = (dir: string, id: string) => join(dir, `${id}.json`)

export const writeRecord = async (dir: string, record: TerminalRecord): Promise<void> =>
  replaceFile(fileOf(dir, record.id), JSON.stringify(record))

export async function removeRecord(dir: string, id: string): Promise<void> {
  await rm(folderOf(dir, id), { recursive: true, force: true })
  await rm(fileOf(dir, id), { force: true })
}

export async function readRecords(dir: string): Promise<TerminalRecord[]> {
  const ids = (await readdir(dir).catch(() => [])).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? [])
  const read = (id: string) => readJsonFile<TerminalRecord>(fileOf(dir, id), 'id', 'provider', 'cwd', 'outbox')
  return ids.flatMap((id) => unlessUnreadable(() => read(id)) ?? [])
}

/** The ended sessions that are too old, or too many, to keep. */
export const expired = (records: TerminalRecord[], now: number): TerminalRecord[] =>
  records
    .flatMap((record) => (record.ended ? [{ record, at: record.ended.at }] : []))
    .sort((a, b) => b.at - a.at)
    .filter(({ at }, index) => index >= KEEP_COUNT || now - at > KEEP_MS)
    .map(({ record }) => record)
