import type { Source } from '../../protocol/git.ts'
import type { HostCommands, HubCalls, SessionSpec } from '../../protocol/link.ts'
import type { Gate } from '../approvals/gate.ts'
import { projectOf } from '../git/project.ts'
import type { Launch } from '../providers/provider.ts'
import type { Tasks } from '../tasks/tasks.ts'
import type { PrepareOrder } from '../worktrees/prepare.ts'
import { findRun } from '../worktrees/records.ts'
import { fetchAttachments } from './attachments.ts'
import type { EarlySessions } from './early-sessions.ts'
import { createFollowing } from './following.ts'

const PROGRESS_MS = 400

interface Parts {
  hub: HubCalls
  gate: Gate
  tasks: Tasks
  early: EarlySessions
  /** The sessions of runs that are prepared and not yet prompted. */
  begun: Map<string, string>
  discard(sessionId: string): Promise<void>
  signal: AbortSignal
}

/** Gives a run its worktree and session, and does as much of that as it can before the run is asked for. */
export function preparingCommands(parts: Parts): Pick<HostCommands, 'warm' | 'prepare' | 'fetchFiles'> {
  const { hub, gate, tasks, early, begun, discard, signal } = parts
  const warming = new Set<{ folder: string; done: Promise<unknown> }>()
  const noteUse = createFollowing(async (source) => tasks.followBase(await gate.source(source)), signal)

  /** Tells the hub of the setup that a run waits for, until the returned function is called. */
  function showSetup({ runId, taskId, source }: PrepareOrder): () => void {
    let shown = 'null'
    async function show(): Promise<void> {
      const progress = (await tasks.progressOf(source, taskId)) ?? null
      if (JSON.stringify(progress) === shown) return
      shown = JSON.stringify(progress)
      await hub.settingUp({ runId, progress })
    }
    const timer = setInterval(() => show().catch(() => {}), PROGRESS_MS)
    return () => clearInterval(timer)
  }

  function launchOf(spec: SessionSpec, { worktree, cwd, gitDir, store, root }: Launch['place']): Launch {
    return { ...gate.launch(spec), place: { worktree, cwd, gitDir, store, root } }
  }

  /** If no CLI is waiting there yet, one starts while the remote is asked and the spare is checked. */
  async function prepareWorktree(spec: SessionSpec, wanted: PrepareOrder) {
    // A task that has been here before has a worktree, and does not wait for a spare.
    const place = wanted.reuse ?? (tasks.context.records.tasks.has(wanted.taskId) || wanted.source.folder)
    await Promise.allSettled([...warming].filter(({ folder }) => folder === place).map(({ done }) => done))
    const spare = await tasks.likely(wanted)
    if (spare && !spec.resume) early.offer(launchOf(spec, spare), spare.commit).catch(() => {})
    return tasks.prepare(wanted)
  }

  async function warm(source: Source, spec: SessionSpec, resident?: string, taskId?: string): Promise<void> {
    if (resident) await tasks.warmRemote(source)
    const goesOn = taskId && (await tasks.warmTask(source, taskId))
    // A CLI reads the instructions of the commit that it starts on, so one for an existing branch cannot start early.
    if (resident || goesOn) return
    const spare = await tasks.warm(source)
    // Nor can one that resumes a conversation, since it would lock that conversation.
    if (!spec.resume) await early.offer(launchOf(spec, spare), spare.commit)
  }

  return {
    async warm({ spec, resident, taskId, ...order }) {
      gate.spec(spec, [])
      const source = await gate.source(order.source)
      noteUse(order.source)
      const done = warm(source, spec, resident, taskId)
      const entry = { folder: resident ?? source.folder, done }
      warming.add(entry)
      await done.finally(() => warming.delete(entry))
    },

    async prepare({ spec, resident, attachments, askedBy, ...order }) {
      gate.spec(spec, askedBy)
      const source = await gate.source(order.source)
      // The hub never heard of the session that an earlier try started.
      const orphan = begun.get(order.runId)
      if (orphan && orphan !== resident?.sessionId) await discard(orphan)
      noteUse(order.source)
      const wanted = { ...order, source, policy: spec.policy, reuse: resident?.worktree }
      const workspace = await prepareWorktree(spec, wanted).finally(showSetup(wanted))
      try {
        const files = await fetchAttachments(hub, order.runId, attachments, workspace)
        const prepared = { workspace, files, projectPath: projectOf(workspace.root).projectPath }
        if (resident?.worktree === workspace.worktree) return { ...prepared, sessionId: resident.sessionId }
        const { session } = await early.take(launchOf(spec, workspace), workspace.commit)
        begun.set(order.runId, session.id)
        return { ...prepared, sessionId: session.id }
      } catch (error) {
        signal.throwIfAborted()
        await tasks.commands.save({ runId: order.runId, title: '' })
        if (resident?.worktree !== workspace.worktree && !workspace.continued) await tasks.remove(workspace.worktree)
        throw error
      }
    },

    fetchFiles: async ({ runId, attachments }) =>
      fetchAttachments(hub, runId, attachments, findRun(tasks.context.records, runId).run.workspace),
  }
}
