import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { KEEPER_MARK, type ProcessId } from '../protocol/keeper.ts'

interface Row extends ProcessId {
  parent: number
  group: number
  environment(): string
}

/** How long descendants get to act on SIGTERM, and then how long one that survives SIGKILL is waited for. */
const GRACE_MS = 2000
const GIVE_UP_MS = 7000

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1')
  } catch {
    // It has just ended, or it is another user's.
    return ''
  }
}

function linuxRows(pids = readdirSync('/proc').map(Number).filter(Boolean)): Row[] {
  return pids.flatMap((pid) => {
    const stat = readProc(pid, 'stat')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const start = fields[19]
    if (!start || fields[0] === 'Z') return []
    return {
      pid,
      start,
      parent: Number(fields[1]),
      group: Number(fields[2]),
      environment: () => readProc(pid, 'environ'),
    }
  })
}

function macRows(pids?: number[]): Row[] {
  const which = pids ? ['-p', pids.join(',')] : ['-x']
  const args = [...which, '-Eww', '-o', 'pid=,ppid=,pgid=,state=,lstart=,command=']
  const table = execFileSync('/bin/ps', args, { encoding: 'utf8', env: { TZ: 'UTC' }, maxBuffer: 1 << 28 })
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(\w{3} .{20})(.*)$/gm)].map(
    ([, pid, parent, group, start = '', rest = '']) => ({
      pid: Number(pid),
      start,
      parent: Number(parent),
      group: Number(group),
      environment: () => rest,
    }),
  )
}

const rows = process.platform === 'linux' ? linuxRows : macRows

export const identify = (pids: number[]): ProcessId[] => rows(pids).map(({ pid, start }) => ({ pid, start }))

/**
 * The known processes, those that carry the mark, and every child and group-mate of one of these.
 * The keeper and its child each lead a session of their own, so none of these groups holds a stranger.
 */
function family(known: ProcessId[], mark: string): Row[] {
  const all = rows().filter(({ pid }) => pid !== process.pid)
  const members = new Set(
    all.filter(
      (row) =>
        known.some(({ pid, start }) => pid === row.pid && start === row.start) ||
        row.environment().includes(`${KEEPER_MARK}=${mark}`),
    ),
  )
  for (const member of members) {
    for (const row of all) if (row.parent === member.pid || row.group === member.group) members.add(row)
  }
  return [...members]
}

function signal(pid: number, name: NodeJS.Signals) {
  try {
    process.kill(pid, name)
  } catch {
    // It has just ended, or it now runs as another user.
  }
}

/** Ends `roots` and all their descendants: politely at first, then by force. */
export async function endFamily(roots: ProcessId[], mark: string): Promise<void> {
  const began = performance.now()
  let living = family(roots, mark)
  for (const { pid } of living) signal(pid, 'SIGTERM')
  for (let pause = 10; living.length > 0 && performance.now() - began < GIVE_UP_MS; pause = Math.min(pause * 2, 100)) {
    await sleep(pause)
    living = family(living, mark)
    if (performance.now() - began > GRACE_MS) for (const { pid } of living) signal(pid, 'SIGKILL')
  }
}
