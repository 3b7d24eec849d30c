import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { ProviderId } from '../../protocol/provider.ts'
import type { ToolName } from '../../protocol/tool-policy.ts'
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

/** Undefined also for a session whose start was cut short, since its keeper comes after its record. */
export async function readRecord(dir: string): Promise<SessionRecord | undefined> {
  try {
    return JSON.parse(await readFile(fileIn(dir), 'utf8'))
  } catch (error) {
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}
