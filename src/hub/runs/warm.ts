import type { Agent, Channel, Message } from '../../protocol/model.ts'
import { boundAgent } from '../agents/bounds.ts'
import type { Hub } from '../core/hub.ts'
import { findSeat } from '../records/agents.ts'
import { findResident } from '../records/open-sessions.ts'
import type { RunRecord } from '../records/runs.ts'
import { taskToContinue } from '../tasks/choose.ts'
import { conversationToResume } from './conversation.ts'
import { setupOf } from './prepare.ts'

interface Draft {
  /** The root of the thread that it is typed in. */
  root?: Message
}

async function warmHost(hub: Hub, channel: Channel, seated: Agent, personId: string, draft?: Draft): Promise<void> {
  const { db } = hub.store
  const agent = boundAgent(seated, channel, { askedBy: [personId], wokenBy: null }, hub.hosts.trusted(seated.hostId))
  const resident = await findResident(db, { channelId: channel.id, agentId: agent.id })
  if (resident && resident.state.activity !== 'idle') return
  const task = draft && (await taskToContinue(db, { channel, agent, ...draft }))
  const taskId = task?.state === 'review' || task?.state === 'done' ? task.id : undefined
  const { source, spec } = setupOf(channel, agent)
  const resume = task && conversationToResume(task, agent, agent.trusted)?.providerSessionId
  await hub.hosts
    .commands(agent.hostId)
    .warm({ source, spec: { ...spec, resume }, resident: resident?.worktree, taskId })
}

/** Has the host get ready for a person's mention of this agent. A failure is left for the run itself to report. */
export function warm(hub: Hub, channel: Channel, agent: Agent, personId: string, draft?: Draft): void {
  if (!channel.halt) warmHost(hub, channel, agent, personId, draft).catch(() => {})
}

/** An agent that has just finished is likely to be mentioned again. */
export async function warmAgain(hub: Hub, run: RunRecord): Promise<void> {
  const seat = run.outcome === 'done' && (await findSeat(hub.store.db, run))
  if (seat) warm(hub, seat.channel, seat.agent, run.askedBy[0] ?? seat.agent.ownerId)
}
