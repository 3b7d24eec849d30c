import type { Hub } from '../core/hub.ts'
import { conversationIn, setConversation } from '../records/conversations.ts'
import { findOpenSession, type OpenSession } from '../records/open-sessions.ts'
import { getRun } from '../records/runs.ts'
import { changeSession } from '../records/sessions.ts'
import type { Tx } from '../store/store.ts'
import { saveLateEdits } from '../tasks/late-edits.ts'
import { releaseWorktree } from '../tasks/worktrees.ts'
import { ingest } from './ingest.ts'

/**
 * If the model never answered in this conversation, it may be unusable, so it does not replace the task's earlier one.
 */
async function keepConversation(tx: Tx, session: OpenSession): Promise<void> {
  const run = await getRun(tx.db, session.runId)
  const conversation = !run.resident && run.answered && conversationIn(session, run)
  if (conversation) await setConversation(tx, run.taskId, conversation)
}

/** Ends a session's processes, and takes it off the open ones. */
export async function endSession(hub: Hub, { id, hostId }: OpenSession): Promise<void> {
  if (!hub.hosts.isRevoked(hostId)) await hub.hosts.commands(hostId).stop({ sessionId: id })
  await hub.store.write(async (tx) => {
    const session = await findOpenSession(tx.db, id)
    if (!session) return
    // A session that was never prompted has not reported its end.
    if (session.state.activity !== 'exited') {
      await ingest(tx, session, { cursor: session.cursor + 1, at: tx.now, events: [{ type: 'exited' }] })
    }
    await keepConversation(tx, session)
    await changeSession(tx, id, () => ({ open: undefined }))
  })
}

/** Closes a resident that has no run, and releases its worktree unless that is the one to `keep`. */
export async function closeSession(hub: Hub, session: OpenSession, { keep }: { keep?: string } = {}): Promise<void> {
  const { hostId, worktree } = session
  await endSession(hub, session)
  if (worktree === keep) return
  await saveLateEdits(hub, session.runId)
  await releaseWorktree(hub, hostId, worktree)
}
