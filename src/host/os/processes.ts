import { readlinkSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ProcessId } from '../../protocol/keeper.ts'
import { macOutput, type ProcessRow, processRows, readProcessRows, signal } from '../../system/processes.ts'
import { isUnder, realOf } from './paths.ts'

/** How long a process gets to act on each signal. */
const GRACE_MS = 5000
const linux = process.platform === 'linux'

export const processOf = async (pid: number): Promise<ProcessRow | undefined> =>
  pid > 0 ? (await readProcessRows([pid]))[0] : undefined

/** For polling. On macOS the exact check starts a program, so there the pid alone has to do. */
export const seemsRunning = ({ pid, start }: ProcessId): boolean =>
  linux ? processRows([pid])[0]?.start === start : signal(pid, 0)

/** `lsof` prints each byte outside ASCII as `\xNN`. */
const unescaped = (text: string) =>
  text.replace(/(\\x[\da-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll('\\x', ''), 'hex').toString())

/** A process's working directory, or '' if the system does not tell it. */
export async function cwdOf(pid: number): Promise<string> {
  if (!linux) {
    const fields = await macOutput('/usr/sbin/lsof', ['-a', '-d', 'cwd', '-Fn', '-p', `${pid}`])
    return unescaped(/^n(.*)$/m.exec(fields)?.[1] ?? '')
  }
  try {
    return readlinkSync(`/proc/${pid}/cwd`)
  } catch {
    return ''
  }
}

async function allCwds(rows: ProcessRow[]): Promise<[number, string][]> {
  if (linux) return Promise.all(rows.map(async ({ pid }): Promise<[number, string]> => [pid, await cwdOf(pid)]))
  const fields = await macOutput('/usr/sbin/lsof', ['-a', '-d', 'cwd', '-Fn', '-u', `${process.getuid?.()}`])
  return [...fields.matchAll(/^p(\d+)\n(?:f.*\n)?n(.*)$/gm)].map(([, pid, cwd = '']) => [Number(pid), unescaped(cwd)])
}

/** The working directory of each process that this one did not start, by pid, as far as the system tells it. */
export async function cwdsOfOthers(): Promise<[number, string][]> {
  const rows = await readProcessRows()
  const own = new Set([process.pid])
  for (const member of own) for (const { pid, parent } of rows) if (parent === member) own.add(pid)
  const others = new Set(rows.map(({ pid }) => pid).filter((pid) => !own.has(pid)))
  return (await allCwds(rows)).filter(([pid, cwd]) => cwd && others.has(pid))
}

/** Whether it runs under one of this Thorp's keepers. Another Thorp's sessions are external to this one. */
export async function isManaged(row: ProcessRow, dataDir: string): Promise<boolean> {
  if (!/(^|[\0 ])THORP_SESSION=/.test(row.environment())) return false
  const dir = realOf(dataDir)
  for (let at: ProcessRow | undefined = row; at; at = await processOf(at.parent)) {
    if (isUnder(dir, await cwdOf(at.pid))) return true
  }
  return false
}

/**
 * Ends that exact process, with SIGTERM and then SIGKILL. Another process that has reused its pid is never signalled.
 */
export async function endProcess(id: ProcessId): Promise<void> {
  for (const name of ['SIGTERM', 'SIGKILL'] as const) {
    if ((await processOf(id.pid))?.start !== id.start || !signal(id.pid, name)) return
    for (const began = performance.now(); seemsRunning(id) && performance.now() - began < GRACE_MS; ) await sleep(20)
  }
}
