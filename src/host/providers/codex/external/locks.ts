import { readdirSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Env } from '../../../environment/child-env.ts'
import { probe } from '../../../environment/probe.ts'
import { realOf } from '../../../os/paths.ts'
import { isUuid, namesIn } from '../../transcripts/records.ts'
import { homeOf } from './rollouts.ts'

/** A thread is live while a process holds its lock. The file alone proves nothing: a killed process leaves it. */
export interface Lock {
  threadId: string
  path: string
  inode: number
  createdAt: number
}

export const locksDirOf = (env: Env): string => join(homeOf(env), 'thread-writer-locks')

export async function readLocks(env: Env): Promise<Lock[]> {
  const dir = realOf(locksDirOf(env))
  return (await namesIn(dir)).flatMap((name) => {
    const [threadId, path] = [name.replace(/\.lock$/, ''), join(dir, name)]
    const stats = isUuid(threadId) && statSync(path, { throwIfNoEntry: false })
    return stats ? { threadId, path, inode: stats.ino, createdAt: Math.floor(stats.mtimeMs) } : []
  })
}

function hasOpen(pid: number, path: string): boolean {
  try {
    return readdirSync(`/proc/${pid}/fd`).some((fd) => realOf(`/proc/${pid}/fd/${fd}`) === path)
  } catch {
    return false
  }
}

async function linuxHolders(locks: Lock[]): Promise<Map<Lock, number>> {
  const holders = new Map<Lock, number>()
  const table = await readFile('/proc/locks', 'latin1')
  for (const [, pid, inode] of table.matchAll(/^\d+: FLOCK +\w+ +WRITE +(\d+) +\w+:\w+:(\d+)/gm)) {
    const lock = locks.find((candidate) => candidate.inode === Number(inode))
    // Another disk may have the same inode, and some report a device here that `stat` does not.
    if (lock && hasOpen(Number(pid), lock.path)) holders.set(lock, Number(pid))
  }
  return holders
}

async function macHolders(locks: Lock[]): Promise<Map<Lock, number>> {
  const holders = new Map<Lock, number>()
  const args = ['-a', '-c', 'codex', '-Fn', '--', ...locks.map(({ path }) => path)]
  let pid = 0
  for (const line of (await probe('/usr/sbin/lsof', args, {})).stdout.split('\n')) {
    if (line.startsWith('p')) pid = Number(line.slice(1))
    const lock = locks.find(({ threadId }) => line.endsWith(`/${threadId}.lock`))
    if (lock) holders.set(lock, pid)
  }
  return holders
}

/** The pid that holds each lock. It never takes a lock to find out, which could make Codex refuse the thread. */
export async function holdersOf(locks: Lock[]): Promise<Map<Lock, number>> {
  if (locks.length === 0) return new Map()
  return process.platform === 'linux' ? linuxHolders(locks) : macHolders(locks)
}

export async function isCodexLive(env: Env, id: string): Promise<boolean> {
  const locks = (await readLocks(env)).filter(({ threadId }) => threadId === id)
  // The system's table can skip a row while it changes, so a miss is checked again.
  return (await holdersOf(locks)).size > 0 || (await holdersOf(locks)).size > 0
}
