import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { ProviderId } from '../../protocol/provider.ts'
import type { ToolName } from '../../protocol/tool-policy.ts'
import { readJsonFile, unlessUnreadable } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'
import type { Json } from '../providers/json.ts'

/** What a later process needs, besides the journal, to take a session over. */
export interface SessionRecord {
  provider: ProviderId
  worktree: string
  /** Opens this session's tools and nothing else. */
  token: string
  tools: ToolName[]
  setup: Json
}

const fileIn = (dir: string) => join(dir, 'session.json')

export const writeRecord = (dir: string, record: SessionRecord) => replaceFile(fileIn(dir), JSON.stringify(record))

/** Undefined for a damaged record, and for a session whose start was cut short, as its keeper comes after its record. */
export const readRecord = (dir: string): SessionRecord | undefined =>
  unlessUnreadable(() => readJsonFile<SessionRecord>(fileIn(dir), 'provider', 'worktree', 'token', 'tools', 'setup'))

/** Whether any of the sessions in `dir` was started in a worktree and has not been discarded. */
export const hasSessionIn = (dir: string, worktree: string): boolean =>
  existsSync(dir) && readdirSync(dir).some((id) => readRecord(join(dir, id))?.worktree === worktree)
