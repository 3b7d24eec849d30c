import type { ChannelSource, HostCommands, SessionSpec } from '../../protocol/link.ts'
import type { Channel } from '../../protocol/model.ts'
import { levelOf, usesSandbox, withoutSandbox } from '../../protocol/policy.ts'
import { errorOf } from '../../protocol/problem.ts'
import { initialSession } from '../../protocol/session-state.ts'
import { settableTools } from '../../protocol/tool-policy.ts'
import { type BoundAgent, boundAgent, policyFor } from '../agents/bounds.ts'
import type { Hub } from '../core/hub.ts'
import { getAgent } from '../records/agents.ts'
import { getChannel, sourceOf } from '../records/channels.ts'
import { hashOfBrief, setConversation } from '../records/conversations.ts'
import { addNotice, getMessage } from '../records/messages.ts'
import { findOpenSession } from '../records/open-sessions.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { getTask, updateTask } from '../records/tasks.ts'
import { closeSession } from '../sessions/close.ts'
import { forgetWorktree, releaseWorktree } from '../tasks/worktrees.ts'
import { briefFor } from './brief.ts'
import { conversationToResume, isOwnersWake } from './conversation.ts'
import { recordPrompt } from './prompt.ts'
import { remoteWorkOf } from './remote-work.ts'
import { replyPlaceOf } from './reply.ts'
import { hadSession, usableResident } from './resident.ts'
import { findStart, readIssues } from './start.ts'
import { filesFor, pathsOf } from './task-messages.ts'
import { runWhen } from './wait.ts'

export function setupOf(
  channel: Channel,
  agent: BoundAgent,
  choice?: RunRecord['choice'],
): { source: ChannelSource; spec: SessionSpec } {
  const { provider, model, billing, command } = agent
  const shown = settableTools.filter((name) => agent.tools[name] !== 'off')
  return {
    source: sourceOf(channel, agent.ownerId),
    spec: {
      provider,
      policy: policyFor(agent, channel),
      model,
      ...choice,
      billing,
      command,
      brief: briefFor(agent),
      tools: ['channel_post', 'channel_history', ...shown],
    },
  }
}

type Preparing = ReturnType<HostCommands['prepare']>

/** A setup command can take minutes, and a stop does not wait for it. What it leaves is cleared away when it ends. */
async function unlessStopped(hub: Hub, { id, hostId }: RunRecord, preparing: Preparing): Preparing {
  const settled = new AbortController()
  preparing.finally(() => settled.abort()).catch(() => {})
  const { stop } = await runWhen(hub, id, (run) => run.stop !== null, { signal: settled.signal })
  if (!stop || settled.signal.aborted) return preparing
  const host = hub.hosts.commands(hostId)
  preparing
    .then(async ({ sessionId, workspace }) => {
      await host.stop({ sessionId })
      await host.save({ runId: id, title: '' })
      await releaseWorktree(hub, hostId, workspace.worktree, id)
    })
    .catch(() => {})
  throw errorOf(stop.reason)
}

/** The first step: a worktree, a session in it, and the prompt. */
export async function prepare(hub: Hub, queued: RunRecord): Promise<RunRecord> {
  const { db } = hub.store
  const channel = await getChannel(db, queued.channelId)
  const { run, start } = await findStart(hub, queued, channel)
  const mention = await getMessage(db, channel.id, run.mentionId)
  const agent = boundAgent(await getAgent(db, channel, run.handle), channel, run, hub.hosts.trusted(run.hostId))
  const { source, spec } = setupOf(channel, agent, run.choice)
  const setup = JSON.stringify({ source, spec })
  const resident = await usableResident(hub, run, setup)
  const { remoteWork, warning } = await remoteWorkOf(db, run)
  const trusted = isOwnersWake(hub, run, mention)
  const resumed = run.anew || resident ? undefined : conversationToResume(await getTask(db, run.taskId), agent, trusted)
  const attachments = await filesFor(db, run)

  const issues = await readIssues(hub, run, channel, mention)

  const isConfined = agent.provider !== 'acp' && usesSandbox(spec.policy)
  const noSandbox = isConfined ? await hub.hosts.commands(run.hostId).checkSandbox() : null
  const policy = noSandbox ? withoutSandbox(spec.policy) : spec.policy

  const preparing = hub.hosts.commands(run.hostId).prepare({
    runId: run.id,
    taskId: run.taskId,
    handle: run.handle,
    askedBy: run.askedBy.filter((id) => id !== run.ownerId),
    remoteWork,
    source: { ...source, taskBase: start?.base },
    spec: { ...spec, resume: resumed?.providerSessionId },
    attachments,
    ...(resident && { resident: { sessionId: resident.id, worktree: resident.worktree } }),
  })
  const { workspace, projectPath, sessionId, files } = await (resident ? preparing : unlessStopped(hub, run, preparing))
  if (resident && resident.id !== sessionId) await closeSession(hub, resident, { keep: workspace.worktree })

  return hub.store.write(async (tx) => {
    const { hostId, channelId, agentId, handle } = run
    const open = await findOpenSession(tx.db, sessionId)
    const session = open ?? {
      id: sessionId,
      hostId,
      channelId,
      agentId,
      runId: run.id,
      resident: run.resident,
      setup,
      worktree: workspace.worktree,
      cwd: workspace.cwd,
      projectPath,
      startedAt: tx.now,
      lastWords: '',
      cursor: -1,
      state: initialSession(tx.now),
      known: resumed?.known ?? [],
      idleSince: null,
    }
    await recordPrompt(
      tx,
      { ...session, runId: run.id, idleSince: null },
      {
        run,
        channel,
        mention,
        workspace,
        existing: start?.found,
        issues: issues.text,
        paths: pathsOf(attachments, files),
        brief: spec.brief,
        memory: agent.memory,
        resumed,
      },
    )
    if (run.resident && resumed) await setConversation(tx, run.taskId, { ...resumed, fromPerson: false })
    else if (run.resident && !open && (await hadSession(tx.db, run))) {
      await addNotice(tx, { ...replyPlaceOf(run), progress: true }, { code: 'newSession', params: { handle } })
    }
    await forgetWorktree(tx, hostId, workspace.worktree, run.taskId)
    await updateTask(tx, run.taskId, { worktree: workspace.worktree })
    const earlier = open && (await getRun(tx.db, open.runId))
    return updateRun(tx, run.id, {
      step: 'working',
      loaded: earlier?.loaded,
      approvedHosts: earlier?.approvedHosts,
      permissions: levelOf(policy),
      policy,
      trusted,
      resumed: resumed && { newBrief: resumed.brief !== hashOfBrief(spec.brief) },
      noSandbox: noSandbox ?? undefined,
      // A resident may be at work already, as when a background command has woken it; the prompt joins that turn.
      turn: session.state.activity === 'working' ? 'working' : 'pending',
      branch: workspace.branch,
      worktree: workspace.worktree,
      base: { branch: workspace.baseBranch, commit: workspace.commit, continued: workspace.continued },
      warning: warning ?? workspace.warning ?? issues.warning ?? null,
      sessionId,
      before: { usage: session.state.usage, toolCount: session.state.toolCount },
    })
  })
}
