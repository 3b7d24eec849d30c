import { setTimeout as sleep } from 'node:timers/promises'
import { KEEPER_MARK, type ProcessId } from '../protocol/keeper.ts'
import { type ProcessRow, processRows, signal } from '../system/processes.ts'

/** How long descendants get to act on SIGTERM, and then how long one that survives SIGKILL is waited for. */
const GRACE_MS = 2000
const GIVE_UP_MS = 7000

export const identify = (pids: number[]): ProcessId[] => processRows(pids).map(({ pid, start }) => ({ pid, start }))

/**
 * The known processes, those that carry the mark, and every process that is a child of one of these or in its group.
 * The keeper and its child each lead their own session, so none of these groups holds an unrelated process.
 */
function family(known: ProcessId[], mark: string): ProcessRow[] {
  const all = processRows().filter(({ pid }) => pid !== process.pid)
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
