import type { HubCalls } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { redeliverAnswers } from '../actions/answer.ts'
import type { Hub } from '../core/hub.ts'
import { showConfirmations } from '../desk/confirmations.ts'
import { getChannel } from '../records/channels.ts'
import { getFile, readPiece } from '../records/files.ts'
import { findOpenSession } from '../records/open-sessions.ts'
import { getRun, toRun, updateRun } from '../records/runs.ts'
import { enforceBudget } from '../rooms/halt.ts'
import { messagesWithFiles } from '../runs/task-messages.ts'
import { ingest } from '../sessions/ingest.ts'
import type { Db } from '../store/store.ts'
import { recordApp } from '../tasks/app.ts'
import { saveLateEdits } from '../tasks/late-edits.ts'
import { forgetWorktree } from '../tasks/worktrees.ts'
import { callTool } from '../tools/call-tool.ts'
import { writePiece } from '../tools/posted-files.ts'
import { observe } from '../village/observe.ts'
import { readProfile } from './connect.ts'

/** What a host may ask of the hub: only about its own sessions and runs. */
export function callsFrom(
  hub: Hub,
  { id: hostId, ownerId }: { id: string; ownerId: string },
  { remote }: { remote: boolean },
): HubCalls {
  const { store } = hub
  async function sessionOf(db: Db, id: string) {
    const session = await findOpenSession(db, id)
    return session?.hostId === hostId ? session : undefined
  }
  return {
    ...hub.terminals.calls,
    report: ({ sessionId, batch }) =>
      store.write(async (tx) => {
        const session = await sessionOf(tx.db, sessionId)
        if (!session) return
        await ingest(tx, session, batch)
        if (batch.events.some(({ type }) => type === 'request-opened'))
          tx.afterCommit(() => void redeliverAnswers(hub, hostId, sessionId).catch(hub.log))
        if (batch.events.some(({ type }) => type === 'usage'))
          await enforceBudget(hub, tx, await getChannel(tx.db, session.channelId))
        if (
          session.idleSince !== null &&
          batch.events.some(({ type }) => type === 'idle' || type === 'background-ended')
        )
          tx.afterCommit(() => saveLateEdits(hub, session.runId).catch(hub.log))
      }),
    // A transaction that writes nothing keeps the frame in order with the run's other changes.
    stream: ({ sessionId, text }) =>
      store.write(async (tx) => {
        const session = await sessionOf(tx.db, sessionId)
        if (!session) return
        const run = toRun(await getRun(tx.db, session.runId))
        tx.afterCommit(() => hub.feed.typing.set(run, text))
      }),
    async confirming({ confirmations }) {
      await showConfirmations(hub, hostId, confirmations)
      // The owner's answer may have changed what the machine allows.
      if (hub.hosts.isConnected(hostId)) await readProfile(hub, hostId, hub.hosts.commands(hostId))
    },
    observe: ({ summaries, complete }) =>
      store.write((tx) => observe(tx, { hostId, ownerId, remote }, summaries, complete)),
    callTool: async ({ sessionId, call }) => callTool(hub, await sessionOf(store.db, sessionId), call),
    settingUp: ({ runId, progress }) =>
      store.write(async (tx) => {
        const run = await getRun(tx.db, runId)
        if (run.hostId !== hostId || (progress && run.step !== 'preparing')) return
        await updateRun(tx, runId, { setup: progress ?? undefined })
      }),
    worktreesRemoved: ({ paths }) =>
      store.write(async (tx) => {
        for (const path of paths) await forgetWorktree(tx, hostId, path)
      }),
    appChanged: ({ taskId, app }) => store.write((tx) => recordApp(tx, { hostId, ownerId }, taskId, app)),
    writeFile: (piece) =>
      store.write(async (tx) => writePiece(hub, tx, await sessionOf(tx.db, piece.sessionId), piece)),
    async readFile({ runId, fileId, piece }) {
      const [run, file] = [await getRun(store.db, runId), await getFile(store.db, fileId)]
      const isOfTask = (await messagesWithFiles(store.db, run.taskId)).some(({ id }) => id === file.messageId)
      if (run.hostId !== hostId || !isOfTask) throw new ProblemError('noSuchFile')
      return (await readPiece(store.db, fileId, piece))?.toString('base64') ?? null
    },
  }
}
