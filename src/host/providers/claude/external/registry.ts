import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Env } from '../../../environment/child-env.ts'
import { watchPath } from '../../../os/watch.ts'
import { asNumber, asText, parseObject } from '../../json.ts'

/** What a Claude Code process says of itself. After `kill -9` its entry stays, so an entry does not prove life. */
export interface RegistryEntry {
  pid: number
  /** Changes at `/clear`. */
  sessionId: string
  cwd: string
  startedAt: number
  /** On Linux, the process's start in clock ticks since boot. */
  procStart: string
  /** `busy`, `idle`, `waiting` or `shell`; empty at first. `idle` flickers between chained turns. */
  status: string
  /** `permission prompt`, `input needed` or `dialog open`. */
  waitingFor: string
  statusUpdatedAt: number
  messagingSocketPath: string
  /** Of a background session. */
  jobId: string
}

export const configDirOf = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(env.HOME ?? '/nonexistent', '.claude')

const registryDirOf = (env: Env) => join(configDirOf(env), 'sessions')
const pidOf = (name: string) => Number(/^(\d+)\.json$/.exec(name)?.[1] ?? 0)

/** Null if the process has no entry. Undefined if it cannot be read: it is rewritten in place, so a change follows. */
export function readEntry(env: Env, pid: number): RegistryEntry | null | undefined {
  let text: string
  try {
    text = readFileSync(join(registryDirOf(env), `${pid}.json`), 'utf8')
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? null : undefined
  }
  const json = parseObject(text)
  if (json.pid !== pid || !asText(json.sessionId)) return undefined
  return {
    pid,
    sessionId: asText(json.sessionId),
    cwd: asText(json.cwd),
    startedAt: asNumber(json.startedAt),
    procStart: asText(json.procStart),
    status: asText(json.status),
    waitingFor: asText(json.waitingFor),
    statusUpdatedAt: asNumber(json.statusUpdatedAt),
    messagingSocketPath: asText(json.messagingSocketPath),
    jobId: asText(json.jobId),
  }
}

export function registeredPids(env: Env): number[] {
  try {
    return readdirSync(registryDirOf(env)).map(pidOf).filter(Boolean)
  } catch {
    return []
  }
}

/**
 * Calls `onEntry` with each entry that is there now, before it returns, and then with each that changes; with null
 * when one is removed. The folder need not exist yet. Returns the function that stops it.
 */
export function watchRegistry(env: Env, onEntry: (pid: number, entry: RegistryEntry | null) => void): () => void {
  const seen = new Map<number, string>()

  function look(pid: number) {
    const entry = readEntry(env, pid)
    const text = entry ? JSON.stringify(entry) : undefined
    if (entry === undefined || text === seen.get(pid)) return
    if (text) seen.set(pid, text)
    else seen.delete(pid)
    onEntry(pid, entry)
  }

  function onChange(name: string) {
    for (const pid of name ? [pidOf(name)] : new Set([...seen.keys(), ...registeredPids(env)])) if (pid) look(pid)
  }

  const stop = watchPath(registryDirOf(env), onChange)
  onChange('')
  return stop
}
