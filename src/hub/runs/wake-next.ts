import type { Channel } from '../../protocol/model.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { getMessage } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { listRequests, openRequest, saveRequest } from '../records/requests.ts'
import type { RunRecord } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'
import { obstacleTo, submit } from './submit.ts'
import { planPost, tellThread } from './wakes.ts'

/** Adds a wake to the channel's one paused exchange at its owner's desk, and returns the notice for it. */
async function pause(tx: Tx, channel: Channel, run: RunRecord, handle: string, turns: number): Promise<Problem> {
  const { id: channelId, ownerId } = channel
  const wake = { runId: run.id, handle }
  const open = (await listRequests(tx.db)).find((other) => other.kind === 'pause' && other.channelId === channelId)
  if (open?.kind === 'pause') await saveRequest(tx, { ...open, wakes: [...open.wakes, wake] })
  else {
    const asker = {
      sessionId: null,
      runId: null,
      agentId: null,
      channelId,
      name: `#${channel.name}`,
      ownerId,
      hostId: run.hostId,
    }
    await openRequest(tx, asker, {
      kind: 'pause',
      summary: `Continue after ${turns} agent turns`,
      turns,
      wakes: [wake],
    })
  }
  return { code: 'exchangePaused', params: { turns, handle, name: (await getPerson(tx.db, ownerId)).name } }
}

/** Wakes the agents that an ended run's reply is addressed to, on that run's task. */
export async function wakeNext(hub: Hub, tx: Tx, run: RunRecord, to = run.to): Promise<void> {
  if (to.length === 0 || !run.replyId) return
  const channel = await getChannel(tx.db, run.channelId)
  const mention = await getMessage(tx.db, channel.id, run.replyId)
  if (mention.deletedAt || channel.archived) return
  if (run.outcome !== 'done') {
    return tellThread(
      tx,
      mention,
      to.map((handle) => ({ code: 'wakeUnfinished', params: { handle } })),
    )
  }
  const { agents, refusals } = await planPost(tx.db, channel, { agentId: run.agentId, to, final: true })
  for (const agent of agents) {
    const obstacle = await obstacleTo(tx.db, channel, 'agent')
    if (obstacle?.code === 'turnLimitReached') {
      refusals.push(await pause(tx, channel, run, agent.handle, Number(obstacle.params?.turns)))
    } else if (obstacle) refusals.push(obstacle)
    else {
      const from = { askedBy: [...run.askedBy, run.ownerId], wokenBy: { runId: run.id, handle: run.handle } }
      await submit(hub, tx, { source: 'agent', channel, agent, mention, taskId: run.taskId, ...from })
    }
  }
  await tellThread(tx, mention, refusals)
}
