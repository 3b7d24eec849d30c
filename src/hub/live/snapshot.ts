import type { Snapshot } from '../../protocol/live.ts'
import { may, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { agentSeenBy, listAgents } from '../records/agents.ts'
import { readableChannels } from '../records/channels.ts'
import { unreadMentions } from '../records/mentions.ts'
import { listMutes } from '../records/mutes.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { getPerson, listPeople } from '../records/people.ts'
import { listProjects, listSpaces } from '../records/projects.ts'
import { listRequests, toDeskRequest } from '../records/requests.ts'
import { openRuns, runsById, toRun } from '../records/runs.ts'
import { listSchedules } from '../records/schedules.ts'
import { openTasks, tasksOfRuns, toTask } from '../records/tasks.ts'
import { listUnread } from '../records/unread.ts'
import { buddiesFor, sharedProjects } from '../village/sharing.ts'

/** The collisions whose tasks are all in these channels. */
export const collisionsIn = ({ collisions }: Hub, channels: { id: string }[]) =>
  collisions.list().filter(({ channelIds }) => channelIds.every((id) => channels.some((channel) => channel.id === id)))

export async function takeSnapshot(hub: Hub, me: PersonPrincipal): Promise<Snapshot> {
  const { store, clock, hosts, demo } = hub
  const { db } = store
  const channels = await readableChannels(db, me)
  const ids = new Set(channels.map(({ id }) => id))
  const visible = <Item extends { channelId: string }>(items: Item[]) => items.filter((item) => ids.has(item.channelId))
  const requests = await listRequests(db)
  const lingering = await runsById(
    db,
    [...requests, ...(await listOpenSessions(db))].flatMap(({ runId }) => runId ?? []),
  )
  const buddies = await buddiesFor(db, me, clock.now())
  return {
    me: await getPerson(db, me.id),
    people: await listPeople(db),
    hosts: hosts.list(),
    channels,
    agents: visible(await listAgents(db)).map((agent) => agentSeenBy(me, agent)),
    runs: visible([...lingering.filter(({ step }) => step === 'ended'), ...(await openRuns(db))]).map(toRun),
    tasks: visible([
      ...(await tasksOfRuns(db, lingering)).filter(({ state }) => state === 'done'),
      ...(await openTasks(db)),
    ]).map(toTask),
    schedules: visible(await listSchedules(db)),
    collisions: collisionsIn(hub, channels),
    requests: requests
      .filter(({ channelId, ownerId }) => (channelId ? ids.has(channelId) : may(me, { to: 'control', ownerId })))
      .map(toDeskRequest),
    buddies,
    projects: [...(await listProjects(db, me.id)), ...(await sharedProjects(db, me, buddies))],
    spaces: await listSpaces(db, me.id),
    unread: visible(await listUnread(db, me.id)),
    mentions: visible(await unreadMentions(db, me.id)),
    mutes: visible(await listMutes(db, me.id)),
    demo: demo.isHere,
  }
}
