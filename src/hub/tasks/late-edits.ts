import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { getRun, updateRun } from '../records/runs.ts'
import { recordResult, save } from './publish.ts'

/**
 * A resident's commands keep running after its reply. This saves what they have changed since, and notes that on the
 * reply.
 */
export async function saveLateEdits(hub: Hub, runId: string): Promise<void> {
  const run = await getRun(hub.store.db, runId)
  if (run.step !== 'ended' || !run.worktree || hub.hosts.isRevoked(run.hostId)) return
  const saved = await save(hub, run).catch((error: unknown) =>
    isOffline(error) ? Promise.reject(error) : hub.log(error),
  )
  if (!saved) return
  const { state, commit, branch } = saved.publication
  const hasEdits = state !== 'none' && commit !== run.publication?.commit
  const late = hasEdits
    ? [{ code: 'savedAfterReply', params: { handle: run.handle, branch: branch ?? '' } } as const]
    : []
  const notes = new Map([...run.notes, ...late, ...saved.notes].map((note) => [JSON.stringify(note), note]))
  if (!hasEdits && notes.size === run.notes.length) return
  await hub.store.write(async (tx) => {
    await updateRun(tx, runId, { notes: [...notes.values()] })
    if (hasEdits) await recordResult(hub, tx, runId, saved)
  })
}
