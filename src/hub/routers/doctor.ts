import type { Channel, Host, Message } from '../../protocol/model.ts'
import type { Check } from '../../protocol/reports.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import {
  checkAgents,
  checkClis,
  checkHalt,
  checkHandles,
  checkHost,
  checkRequests,
  checkSandbox,
  checkSession,
  checkWorktree,
} from '../doctor/checks.ts'
import { handlesFor, listAgents } from '../records/agents.ts'
import { channelFor, namedChannels } from '../records/channels.ts'
import { getMessage, listMessages } from '../records/messages.ts'
import { listPeople } from '../records/people.ts'
import { listRequests } from '../records/requests.ts'
import { openRuns, runsOfMessages } from '../records/runs.ts'
import type { Db } from '../store/store.ts'
import { api } from './api.ts'

/** How far back a channel's check looks for its last mention. */
const RECENT_MESSAGES = 50

/** The channel's last message that tried to wake an agent, whether or not it did. */
async function lastMention(db: Db, channel: Channel): Promise<Message | undefined> {
  const { messages } = await listMessages(db, { channelId: channel.id, scope: 'all', limit: RECENT_MESSAGES })
  const answered = new Set([
    ...messages.map(({ replyTo }) => replyTo),
    ...(await openRuns(db)).map((run) => run.mentionId),
  ])
  return messages.findLast(({ id }) => answered.has(id))
}

async function examine(hub: Hub, me: PersonPrincipal, channels: Channel[], message?: Message): Promise<Check[]> {
  const { db } = hub.store
  const inScope = ({ channelId }: { channelId: string }) => channels.some(({ id }) => id === channelId)
  const agents = (await listAgents(db)).filter(inScope)
  const woken = message ? (await runsOfMessages(db, [message])).filter((run) => run.mentionId === message.id) : []
  // Of a retried mention, only the last try counts.
  const runs = message
    ? [...new Map(woken.map((run) => [run.agentId, run])).values()]
    : (await openRuns(db)).filter(inScope)
  const asked = agents.filter(({ id }) => woken.some(({ agentId }) => agentId === id))

  const concerned = asked.length > 0 ? asked : agents
  const hosts = hub.hosts
    .list()
    .filter(({ id, ownerId }) =>
      agents.length > 0 ? concerned.some(({ hostId }) => hostId === id) : ownerId === me.id,
    )
  const there = hosts.filter(({ connected }) => connected)
  if (there.length === 0) return hosts.length > 0 ? hosts.map(checkHost) : [checkHost(undefined)]
  const on = (host: Host) => concerned.filter(({ hostId }) => hostId === host.id)
  const onEach = async (check: (host: Host) => Promise<Check[]>) => (await Promise.all(there.map(check))).flat()
  const known = await handlesFor(db, me)
  const [only] = channels.length === 1 ? channels : []
  const channelsOn = (host: Host) =>
    only ? [only] : channels.filter(({ id }) => on(host).some(({ channelId }) => channelId === id))
  const requests = (await listRequests(db)).filter(
    ({ runId, kind, answer }) => kind !== 'failure' && !answer && runs.some(({ id }) => id === runId),
  )

  return [
    ...hosts.map(checkHost),
    ...(await onEach(async (host) => checkClis(hub, await hub.hosts.detect(host.id), on(host)))),
    ...(only && (!message || agents.length === 0) ? [checkAgents(only, agents)] : []),
    ...(only?.halt ? [checkHalt(only)] : []),
    ...(message ? checkHandles(message, agents, known, await listPeople(db), runs) : []),
    ...(await onEach((host) =>
      Promise.all(
        channelsOn(host).map((channel) =>
          checkWorktree(
            hub,
            host,
            channel,
            runs.filter(({ hostId }) => hostId === host.id),
          ),
        ),
      ),
    )),
    ...(await checkRequests(hub, requests)),
    ...runs.filter(({ id }) => !requests.some(({ runId }) => runId === id)).map((run) => checkSession(hub, run)),
    // Last, since an agent works without one too.
    ...(await onEach(async (host) => checkSandbox(hub.hosts.get(host.id), on(host)))),
  ]
}

export const doctor = {
  check: api.doctor.check.handler(async ({ input, context: { hub, me } }) => {
    const { db } = hub.store
    const message = input.message ? await getMessage(db, null, input.message) : undefined
    const name = message?.channelId ?? input.channel
    if (!name)
      return examine(
        hub,
        me,
        (await namedChannels(db, me)).filter(({ archived }) => !archived),
      )
    const channel = await channelFor(db, me, 'read', name)
    return examine(hub, me, [channel], message ?? (await lastMention(db, channel)))
  }),
}
