import { pullNamedBy } from '../../protocol/branches.ts'
import { limits } from '../../protocol/limits.ts'
import { type Miss, planWakes } from '../../protocol/mentions.ts'
import type { ModelChoice } from '../../protocol/own-setup.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import { providerIds } from '../../protocol/provider.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { handlesFor, listAgents } from '../records/agents.ts'
import { channelFor } from '../records/channels.ts'
import { attachFiles, looseFiles } from '../records/files.ts'
import { addMessage, findByKey, getThreadRoot } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { runsOfMessages, toRun } from '../records/runs.ts'
import { resetTurns } from '../records/turns.ts'
import { obstacleTo, submit } from '../runs/submit.ts'
import { tellThread } from '../runs/wakes.ts'
import type { Tx } from '../store/store.ts'

/** A handle that was surely meant for an agent gets a notice; any other may just be somebody's name. */
export function noticeFor({ handle, reason, meant }: Miss): Problem | undefined {
  if (reason === 'quoted') return undefined
  if (meant) return { code: 'agentMisspelled', params: { handle, meant } }
  const isAgent = reason === 'elsewhere' || providerIds.some((id) => id === handle)
  return isAgent ? { code: 'agentNotHere', params: { handle } } : undefined
}

interface Post {
  channel: string
  text: string
  thread?: string
  key?: string
  attachments: string[]
  queue?: boolean
  base?: string
  from?: string
  plan?: boolean
  choice?: ModelChoice
  /** The schedule that posts it, with nobody there. */
  scheduleId?: string
}

/** A person's message and the runs that it wakes are one transaction. */
export async function writePost(
  hub: Hub,
  tx: Tx,
  me: PersonPrincipal,
  { text, key, base, from, queue, plan: planning, choice, scheduleId, attachments: fileIds, ...where }: Post,
) {
  const channel = await channelFor(tx.db, me, 'post', where.channel)
  if (base && from && pullNamedBy(from)) throw new ProblemError('pullHasBase')
  const root = where.thread ? await getThreadRoot(tx.db, channel.id, where.thread) : undefined
  const agents = await listAgents(tx.db, channel.id)
  const here = agents.map(({ handle }) => handle)
  let plan = planWakes(text, here, [])
  if (plan.missed.length > 0)
    plan = planWakes(
      text,
      here,
      (await handlesFor(tx.db, me)).map(({ handle }) => handle),
    )
  const { woke, missed } = plan

  let message = key ? await findByKey(tx.db, channel.id, me.id, key) : undefined
  if (!message) {
    if (!text && fileIds.length === 0) throw new ProblemError('emptyMessage')
    const attachments = await looseFiles(tx.db, channel.id, me.id, fileIds)
    const { name } = await getPerson(tx.db, me.id)
    const place = { channelId: channel.id, threadId: root?.id ?? null, key, scheduleId }
    message = await addMessage(tx, { ...place, kind: 'person', author: name, authorId: me.id, text, attachments })
    await attachFiles(tx, message)
    if (!scheduleId) await resetTurns(tx, channel.id)
    const notices = missed.flatMap((miss) => noticeFor(miss) ?? []).slice(0, limits.missNotices)
    const named = woke.flatMap((handle) => agents.filter((agent) => agent.handle === handle))
    const obstacle = named.length > 0 && (await obstacleTo(tx.db, channel, 'person'))
    const start = base || from ? { base, from } : undefined
    const input = {
      source: 'person',
      start,
      channel,
      mention: message,
      root,
      steers: root !== undefined && !queue && !planning,
      planning,
    } as const
    if (obstacle) notices.push(obstacle)
    else for (const agent of named) await submit(hub, tx, { ...input, agent, choice, askedBy: [me.id] })
    await tellThread(tx, message, notices)
  }
  return { message, runs: (await runsOfMessages(tx.db, [message])).map(toRun), missed }
}

export const postMessage = (hub: Hub, me: PersonPrincipal, post: Post) =>
  hub.store.write((tx) => writePost(hub, tx, me, post))
