import type { Agent, Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import { OUTSIDER } from '../agents/bounds.ts'
import type { Hub } from '../core/hub.ts'
import { findSeat, getAgent } from '../records/agents.ts'
import { channelFor } from '../records/channels.ts'
import { addNotice, getThreadRoot } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { hasPushed, type Items, idsOf, isFeedback, type PullRecord, savePull, waitingIn } from '../records/pulls.ts'
import { type RunRecord, runsOfTask } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import { resetTurns } from '../records/turns.ts'
import { obstacleTo, submit } from '../runs/submit.ts'
import type { Db, Tx } from '../store/store.ts'
import { materialOf } from './material.ts'

interface Order {
  channel: Channel
  agent: Agent
  /** The run in whose reply's thread this happens. */
  beside: RunRecord
  items: Items
  askedBy: string[]
  /** The person who hands it over, or which automatic follow-up this is. */
  by: { name: string } | { turn: number; limit: number }
}

export async function threadOf(db: Db, { channelId, replyId, mentionId }: RunRecord) {
  return { channelId, threadId: (await getThreadRoot(db, channelId, replyId ?? mentionId)).id }
}

/** The notice, the run and the mark on each item are one transaction, so nothing is handed over twice. */
async function wake(hub: Hub, tx: Tx, pull: PullRecord, { channel, agent, beside, items, by, ...order }: Order) {
  const { text: material, ids } = materialOf(pull, items)
  const reviews = items.reviews.filter(({ id }) => ids.includes(id))
  const what = reviews.length === 0 ? 'Checks' : items.checks.length === 0 ? 'Reviews' : 'Both'
  const about = { handle: agent.handle, number: pull.number }
  const mention = await addNotice(
    tx,
    await threadOf(tx.db, beside),
    'name' in by
      ? { code: `hand${what}`, params: { ...by, ...about } }
      : { code: `follow${what}`, params: { ...by, ...about } },
  )
  // A check's text is the output of some program, whichever account reported it.
  const untrusted = items.checks.length > 0 || reviews.some(({ standing }) => standing !== 'self')
  const askedBy = [...order.askedBy, ...(untrusted ? [OUTSIDER] : [])]
  const source = 'name' in by ? 'person' : 'forge'
  const run = await submit(hub, tx, { source, channel, agent, mention, material, askedBy, taskId: pull.taskId })
  const saved = await savePull(tx, { ...pull, sentIds: [...pull.sentIds, ...ids], changedAt: tx.now })
  return { pull: saved, run }
}

/** A person hands the agent all that waits, or the items with these ids. */
export async function handOver(
  hub: Hub,
  tx: Tx,
  me: PersonPrincipal,
  beside: RunRecord,
  pull: PullRecord,
  ids?: string[],
) {
  const { number, snapshot } = pull
  const channel = await channelFor(tx.db, me, 'post', beside.channelId)
  if (snapshot && snapshot.state !== 'open')
    throw new ProblemError('pullRequestEnded', { number, state: snapshot.state })
  if (channel.repo !== (await getTask(tx.db, pull.taskId)).repo) throw new ProblemError('pullFolderChanged', { number })
  const items = waitingIn(pull, ids && (({ id }) => ids.includes(id)))
  if (idsOf(items).length === 0) throw new ProblemError('nothingToHand', { number })
  const agent = await getAgent(tx.db, channel, pull.handle)
  const by = { name: (await getPerson(tx.db, me.id)).name }
  await resetTurns(tx, channel.id)
  return (await wake(hub, tx, pull, { channel, agent, beside, items, askedBy: [me.id], by })).run
}

/** Wakes the agent with what waits, as far as its owner allows that without a click. */
export async function followUp(hub: Hub, tx: Tx, pull: PullRecord): Promise<PullRecord> {
  if (idsOf(waitingIn(pull)).length === 0) return pull
  const runs = await runsOfTask(tx.db, pull.taskId)
  const beside = runs.findLast(hasPushed)
  // A run under way may fix the problem, and so may a push that this poll has not seen yet.
  if (beside?.id !== pull.runId || runs.some(({ step }) => step !== 'ended')) return pull
  const seat = await findSeat(tx.db, beside)
  if (!seat?.agent.followUps) return pull
  const { agent, channel } = seat
  const { repo, closed } = await getTask(tx.db, pull.taskId)
  if (closed || channel.repo !== repo || (await obstacleTo(tx.db, channel, 'forge'))) return pull

  // A forge can take a moment to move the pull request to the commit that was just pushed.
  const isBehind = runs.some(
    (run) => run.seq < beside.seq && hasPushed(run) && run.publication?.commit === pull.snapshot?.head,
  )
  const items = waitingIn(pull, (item) =>
    'standing' in item ? item.standing !== 'other' && isFeedback(item) : !isBehind,
  )
  if (idsOf(items).length === 0) return pull
  if (pull.followUps >= agent.followUps) {
    if (pull.toldSpent) return pull
    const params = { number: pull.number, handle: agent.handle }
    await addNotice(tx, await threadOf(tx.db, beside), { code: 'followUpsSpent', params })
    return savePull(tx, { ...pull, toldSpent: true })
  }
  const counted = { ...pull, followUps: pull.followUps + 1, toldSpent: false }
  const by = { turn: counted.followUps, limit: agent.followUps }
  const { askedBy } = beside
  return (await wake(hub, tx, counted, { channel, agent, beside, items, askedBy, by })).pull
}
