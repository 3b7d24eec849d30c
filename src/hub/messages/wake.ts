import type { Agent, Channel, Message } from '../../protocol/model.ts'
import type { ModelChoice } from '../../protocol/own-setup.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { getAgent } from '../records/agents.ts'
import { channelFor } from '../records/channels.ts'
import { getMessage } from '../records/messages.ts'
import { type RunRecord, runsOfMessages } from '../records/runs.ts'
import { resetTurns } from '../records/turns.ts'
import { submit } from '../runs/submit.ts'
import type { Tx } from '../store/store.ts'
import { withdrawOffers } from './offers.ts'

/** How a person wants their message worked on. */
export interface WakeOptions {
  queue?: boolean
  base?: string
  from?: string
  plan?: boolean
  compare?: boolean
}

/** An agent that a message wakes only later must still plan first, and start from the right branch. */
export async function keepOptions({ db }: Tx, messageId: string, options: WakeOptions): Promise<void> {
  if (!Object.values(options).some(Boolean)) return
  await db
    .insertInto('wakeOptions')
    .values({ messageId, data: JSON.stringify(options) })
    .execute()
}

interface Wake extends WakeOptions {
  channel: Channel
  agent: Agent
  mention: Message
  root?: Message
  choice?: ModelChoice
}

export const wake = (hub: Hub, tx: Tx, me: PersonPrincipal, { queue, base, from, plan: planning, ...address }: Wake) =>
  submit(hub, tx, {
    ...address,
    source: 'person',
    start: base || from ? { base, from } : undefined,
    steers: address.root !== undefined && !queue && !planning,
    planning,
    askedBy: [me.id],
  })

/** Wakes an agent by a message that was posted earlier. Only its writer can say whom their words are for. */
export async function wakeLate(
  hub: Hub,
  tx: Tx,
  me: PersonPrincipal,
  { id, handle }: { id: string; handle: string },
): Promise<RunRecord> {
  const { db } = tx
  const mention = await getMessage(db, null, id)
  const channel = await channelFor(db, me, 'post', mention.channelId)
  authorize(me, { to: 'edit', message: mention })
  const agent = await getAgent(db, channel, handle)
  await withdrawOffers(tx, mention, handle)
  const earlier = (await runsOfMessages(db, [mention])).findLast(({ agentId }) => agentId === agent.id)
  if (earlier) return earlier

  const kept = await db.selectFrom('wakeOptions').select('data').where('messageId', '=', id).executeTakeFirst()
  const root = mention.threadId ? await getMessage(db, channel.id, mention.threadId) : undefined
  await resetTurns(tx, channel.id)
  return wake(hub, tx, me, { ...(kept && JSON.parse(kept.data)), channel, agent, mention, root })
}
