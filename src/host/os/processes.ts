import { spawnSync } from 'node:child_process'
import { readlinkSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ProcessId } from '../../protocol/keeper.ts'
import { type ProcessRow, processRows, signal } from '../../system/processes.ts'
import { isUnder, realOf } from './paths.ts'

/** How long a process gets to act on each signal. */
const GRACE_MS = 5000
const linux = process.platform === 'linux'

export const processOf = (pid: number): ProcessRow | undefined => (pid > 0 ? processRows([pid])[0] : undefined)

const isRunning = ({ pid, start }: ProcessId) => processOf(pid)?.start === start

/** For polling. On macOS the exact check starts a program, so there the pid alone has to do. */
export const seemsRunning = (id: ProcessId): boolean => (linux ? isRunning(id) : signal(id.pid, 0))

export function cwdOf(pid: number): string {
  if (!linux) {
    const { stdout } = spawnSync('/usr/sbin/lsof', ['-a', '-d', 'cwd', '-Fn', '-p', `${pid}`], { encoding: 'utf8' })
    return /^n(.*)$/m.exec(stdout)?.[1] ?? ''
  }
  try {
    return readlinkSync(`/proc/${pid}/cwd`)
  } catch {
    return ''
  }
}

/** Whether it runs under one of this Thorp's keepers. Another Thorp's sessions are external to this one. */
export function isManaged(row: ProcessRow, dataDir: string): boolean {
  if (!/(^|[\0 ])THORP_SESSION=/.test(row.environment())) return false
  const dir = realOf(dataDir)
  for (let at: ProcessRow | undefined = row; at; at = processOf(at.parent)) {
    if (isUnder(dir, cwdOf(at.pid))) return true
  }
  return false
}

/** Ends that very process, politely at first. Whatever has its pid by now is never signalled. */
export async function endProcess(id: ProcessId): Promise<void> {
  for (const name of ['SIGTERM', 'SIGKILL'] as const) {
    if (!isRunning(id) || !signal(id.pid, name)) return
    for (const began = performance.now(); seemsRunning(id) && performance.now() - began < GRACE_MS; ) await sleep(20)
  }
}
