import { errorOf, ProblemError } from '../../protocol/problem.ts'
import { providerNames } from '../../protocol/provider.ts'
import type { Adoption } from '../../protocol/takeover.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listAgents } from '../records/agents.ts'
import { channelFor, sourceOf } from '../records/channels.ts'
import { continueFrom } from '../records/conversations.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { updateRun } from '../records/runs.ts'
import { lookUpBuddy } from '../records/sessions.ts'
import { getTask, type TaskRecord, updateTask } from '../records/tasks.ts'
import { obstacleTo, submit } from '../runs/submit.ts'
import { newId } from '../store/store.ts'
import { recordResult } from '../tasks/publish.ts'
import { buddyFor, pastFor } from './sessions.ts'

interface Wish {
  /** A session or a past one. */
  session: string
  channel: string
  agent?: string
}

/** The person's session, and their agent in the channel that can go on with its conversation. */
async function partiesTo(hub: Hub, me: PersonPrincipal, wish: Wish) {
  const { db } = hub.store
  const buddy = (await lookUpBuddy(db, me.id, wish.session)) && (await buddyFor(db, me, wish.session))
  if (buddy?.run) throw new ProblemError('adoptInTask')
  const { hostId, provider, cwd, providerSessionId } = buddy
    ? { ...buddy, ...buddy.state }
    : await pastFor(hub, me, wish.session)
  const channel = await channelFor(db, me, 'post', wish.channel)
  const obstacle = await obstacleTo(db, channel, 'person')
  if (obstacle) throw errorOf(obstacle)
  const fitting = (await listAgents(db, channel.id)).filter(
    (agent) => agent.hostId === hostId && agent.provider === provider && agent.handle === (wish.agent ?? agent.handle),
  )
  const agent = fitting.find(({ memory }) => memory === 'thread') ?? fitting[0]
  if (!agent) throw new ProblemError('adoptNoAgent', { provider: providerNames[provider], channel: channel.name })
  const place = { source: sourceOf(channel, me.id), cwd }
  return { channel, agent, place, conversation: { provider, providerSessionId }, host: hub.hosts.commands(hostId) }
}

export async function previewAdoption(hub: Hub, me: PersonPrincipal, wish: Wish): Promise<Adoption> {
  const { host, place } = await partiesTo(hub, me, wish)
  return host.previewAdoption(place)
}

/** Makes a task of a copy of a session's work and conversation. The hub is told nothing of what was said in it. */
export async function adopt(
  hub: Hub,
  me: PersonPrincipal,
  { state, title = '', ...wish }: Wish & { state?: string; title?: string },
): Promise<TaskRecord> {
  const { channel, agent, place, conversation, host } = await partiesTo(hub, me, wish)
  const { handle } = agent
  const adopted = { runId: newId('run'), taskId: newId('task') }
  const { workspace, saved, ...copy } = await host.adopt({
    ...adopted,
    ...place,
    ...conversation,
    handle,
    state,
    title,
  })
  const change = await host.change({ taskId: adopted.taskId })
  return hub.store.write(async (tx) => {
    const params = { name: (await getPerson(tx.db, me.id)).name, provider: providerNames[agent.provider], handle }
    const where = { channelId: channel.id, threadId: null, runId: adopted.runId }
    const mention = await addNotice(tx, where, { code: 'adopted', params })
    await submit(hub, tx, { source: 'person', channel, agent, mention, askedBy: [me.id], adopted })
    const { notes, ...publication } = saved
    const { worktree, baseBranch, commit } = workspace
    const run = await updateRun(tx, adopted.runId, {
      turn: 'over',
      startedAt: tx.now,
      endedAt: tx.now,
      replyId: mention.id,
      title: copy.title || null,
      base: { branch: baseBranch, commit },
      worktree,
      notes,
    })
    await recordResult(hub, tx, run.id, { publication, change })
    await updateTask(tx, run.taskId, { worktree, title: run.title })
    if (copy.providerSessionId) await continueFrom(tx, run, copy.providerSessionId)
    return getTask(tx.db, run.taskId)
  })
}
