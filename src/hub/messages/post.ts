import { pullNamedBy } from '../../protocol/branches.ts'
import type { ModelChoice } from '../../protocol/own-setup.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor } from '../records/channels.ts'
import { attachFiles, looseFiles } from '../records/files.ts'
import { addMessage, findByKey, getThreadRoot } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { runsOfMessages, toRun } from '../records/runs.ts'
import { resetTurns } from '../records/turns.ts'
import { obstacleTo } from '../runs/submit.ts'
import { tellThread } from '../runs/wakes.ts'
import type { Tx } from '../store/store.ts'
import { checkComparable } from '../tasks/comparison.ts'
import { addresseesOf, noticesFor } from './addressees.ts'
import { keepOptions, type WakeOptions, wake } from './wake.ts'

interface Post extends WakeOptions {
  channel: string
  text: string
  thread?: string
  key?: string
  attachments: string[]
  choice?: ModelChoice
  /** The schedule that posts it, with nobody there. */
  scheduleId?: string
}

/** A person's message and the runs that it wakes are one transaction. */
export async function writePost(
  hub: Hub,
  tx: Tx,
  me: PersonPrincipal,
  { text, key, base, from, queue, plan, compare, choice, scheduleId, attachments: fileIds, ...where }: Post,
) {
  const channel = await channelFor(tx.db, me, 'post', where.channel)
  if (base && from && pullNamedBy(from)) throw new ProblemError('pullHasBase')
  const root = where.thread ? await getThreadRoot(tx.db, channel.id, where.thread) : undefined
  const addressees = await addresseesOf(tx.db, me, channel, text)
  const { agents, missed, notified, outsiders } = addressees

  let message = key ? await findByKey(tx.db, channel.id, me.id, key) : undefined
  if (!message) {
    if (!text && fileIds.length === 0) throw new ProblemError('emptyMessage')
    if (compare) checkComparable(agents, { thread: where.thread, from })
    const attachments = await looseFiles(tx.db, channel.id, me.id, fileIds)
    const { name: author } = await getPerson(tx.db, me.id)
    const place = { channelId: channel.id, threadId: root?.id ?? null, key, scheduleId }
    message = await addMessage(tx, { ...place, kind: 'person', author, authorId: me.id, text, attachments, notified })
    await attachFiles(tx, message)
    const options = { base, from, queue, plan, compare }
    await keepOptions(tx, message.id, options)
    if (!scheduleId) await resetTurns(tx, channel.id)
    const notices = noticesFor(
      channel,
      addressees,
      agents.map(({ handle }) => handle),
    )
    const obstacle = agents.length > 0 && (await obstacleTo(tx.db, channel, 'person'))
    if (obstacle) notices.push(obstacle)
    else
      for (const agent of agents)
        await wake(hub, tx, me, { ...options, channel, agent, mention: message, root, choice })
    await tellThread(tx, message, notices)
  }
  const runs = (await runsOfMessages(tx.db, [message])).map(toRun)
  return { message, runs, missed, outsiders: outsiders.map(({ name }) => name) }
}

export const postMessage = (hub: Hub, me: PersonPrincipal, post: Post) =>
  hub.store.write((tx) => writePost(hub, tx, me, post))
