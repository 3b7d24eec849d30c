import { join } from 'node:path'
import type { Env } from '../../../environment/child-env.ts'
import { summarize } from '../../display.ts'
import { asText, parseObject } from '../../json.ts'
import { linesFrom } from '../../transcripts/lines.ts'
import { isUuid, namesIn } from '../../transcripts/records.ts'

const DAY_MS = 86_400_000

export const homeOf = (env: Env): string => env.CODEX_HOME || join(env.HOME ?? '/nonexistent', '.codex')

export const namesFileOf = (env: Env): string => join(homeOf(env), 'session_index.jsonl')

/** A thread's id begins with the time at which it was made. */
export const createdAt = (id: string): number => Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16)

/** Where a thread's rollout is or will be. The folder is named for the day in Codex's time zone, which may not be ours. */
export const dayDirsOf = (env: Env, id: string): string[] =>
  [0, -DAY_MS, DAY_MS].map((shift) => {
    const day = new Date(createdAt(id) + shift).toISOString().slice(0, 10)
    return join(homeOf(env), 'sessions', ...day.split('-'))
  })

/** The rollouts in some folders and in those up to `depth` below them, by thread. */
export async function rolloutsIn(dirs: string[], depth = 0, found = new Map<string, string>()) {
  for (const dir of dirs) {
    for (const name of await namesIn(dir)) {
      const id = /^rollout-.{19}-(.{36}).*\.jsonl$/.exec(name)?.[1] ?? ''
      if (isUuid(id)) found.set(id, join(dir, name))
      else if (depth > 0 && /^\d+$/.test(name)) await rolloutsIn([join(dir, name)], depth - 1, found)
    }
  }
  return found
}

export const allRollouts = (env: Env) => rolloutsIn([join(homeOf(env), 'sessions')], 3)

export async function findRollout(env: Env, id: string): Promise<string | undefined> {
  if (!isUuid(id)) return undefined
  return (
    (await rolloutsIn(dayDirsOf(env, id))).get(id) ??
    (await allRollouts(env)).get(id) ??
    (await rolloutsIn([join(homeOf(env), 'archived_sessions')])).get(id)
  )
}

/** Threads' names, by id. The last line for a thread counts. */
export async function readNames(env: Env): Promise<Map<string, string>> {
  const names = new Map<string, string>()
  for await (const { bytes } of linesFrom(namesFileOf(env), 0)) {
    const { id, thread_name } = parseObject(bytes.toString())
    names.set(asText(id), summarize(asText(thread_name)))
  }
  return names
}
