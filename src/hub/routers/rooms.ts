import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor } from '../records/channels.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { getPerson } from '../records/people.ts'
import { openRuns } from '../records/runs.ts'
import { haltRoom, resumeRoom } from '../rooms/halt.ts'
import { runWhen } from '../runs/wait.ts'
import { closeSession } from '../sessions/close.ts'
import type { Tx } from '../store/store.ts'
import { api } from './api.ts'

/** A CLI that ignores the request to end is killed well within this. */
const STOP_PATIENCE_MS = 20_000

async function roomFor({ db }: Tx, me: PersonPrincipal, name: string) {
  const room = await channelFor(db, me, 'post', name)
  if (!room.room) throw new ProblemError('notARoom', { name: room.name })
  return { room, name: (await getPerson(db, me.id)).name }
}

/** Resolves when no session of a stopped room is left on a host that can be reached. */
async function quiet(hub: Hub, channelId: string): Promise<void> {
  const here = (it: { channelId: string; hostId: string }) =>
    it.channelId === channelId && hub.hosts.isConnected(it.hostId)
  const runs = (await openRuns(hub.store.db)).filter(here)
  const idle = (await listOpenSessions(hub.store.db)).filter((session) => here(session) && session.idleSince !== null)
  await Promise.all([
    ...runs.map(({ id }) =>
      runWhen(hub, id, ({ step, session }) => step === 'ended' || session?.activity === 'exited', {
        ms: STOP_PATIENCE_MS,
      }),
    ),
    ...idle.map((session) => closeSession(hub, session)),
  ])
}

export const rooms = {
  stop: api.rooms.stop.handler(async ({ input, context: { hub, me } }) => {
    const room = await hub.store.write(async (tx) => {
      const { room, name } = await roomFor(tx, me, input.channel)
      return haltRoom(hub, tx, room, { cause: 'switch', by: name, at: tx.now })
    })
    await quiet(hub, room.id)
    return room
  }),

  resume: api.rooms.resume.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const { room, name } = await roomFor(tx, me, input.channel)
      return resumeRoom(tx, room, name)
    }),
  ),
}
