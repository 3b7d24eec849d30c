import { authorize, may } from './access.ts'
import { agents } from './agents/router.ts'
import { api, publicApi } from './api.ts'
import { channels } from './channels/router.ts'
import { desk } from './desk/router.ts'
import { doctor } from './doctor/router.ts'
import { readProfile } from './hosts/connect.ts'
import { hosts } from './hosts/router.ts'
import type { Hub } from './hub.ts'
import { messages } from './messages/router.ts'
import { auth, devices, people } from './people/router.ts'
import { pulls } from './pulls/router.ts'
import { push } from './push/router.ts'
import { rooms } from './rooms/router.ts'
import { runs } from './runs/router.ts'
import { stopAffected } from './runs/stop.ts'
import { runWhen } from './runs/wait.ts'
import { search } from './search/router.ts'
import { closeSession } from './sessions/close.ts'
import { listSessions } from './sessions/records.ts'
import { storage } from './storage/router.ts'
import { usage } from './usage/router.ts'
import { selectBuddies } from './village/buddies.ts'
import { projects, sessions, spaces } from './village/router.ts'

async function stopEverything(hub: Hub): Promise<void> {
  const order = { code: 'stoppedAtShutdown', confirmed: true } as const
  const stopped = await hub.store.write((tx) => stopAffected(hub, tx, () => true, order))
  // A host that is away stops its runs when it is back.
  const reachable = ({ hostId }: { hostId: string }) => hub.hosts.isConnected(hostId)
  await Promise.all(stopped.filter(reachable).map(({ id }) => runWhen(hub, id, ({ step }) => step === 'ended')))
  await hub.team.stopRuns()
  await Promise.all((await listSessions(hub.store.db)).filter(reachable).map((session) => closeSession(hub, session)))
  const terminals = (await selectBuddies(hub.store.db, (query) => query.where('endedAt', 'is', null))).filter(
    ({ kind, can, hostId }) =>
      kind === 'terminal' && can.stop.ok && reachable({ hostId }) && hub.hosts.get(hostId).local,
  )
  await Promise.all(terminals.map(({ id, hostId }) => hub.hosts.commands(hostId).stopSession({ id })))
}

const system = {
  status: api.system.status.handler(({ context: { hub, server, me } }) => ({
    url: server.url,
    pid: process.pid,
    version: server.version,
    team: may(me, { to: 'administer' }) ? hub.team.status() : null,
  })),

  reload: api.system.reload.handler(async ({ context: { hub, me } }) => {
    authorize(me, { to: 'administer' })
    for (const { id, local, connected } of hub.hosts.list())
      if (local && connected) await readProfile(hub, id, hub.hosts.commands(id))
    await hub.team.reload()
    return null
  }),

  demo: api.system.demo.handler(({ context: { hub, me } }) => {
    authorize(me, { to: 'administer' })
    return hub.demo.link()
  }),

  down: api.system.down.handler(async ({ input, context: { hub, server, me } }) => {
    authorize(me, { to: 'administer' })
    if (input.all) await stopEverything(hub)
    server.shutDown()
    return null
  }),
}

export const router = publicApi.router({
  system,
  auth,
  people,
  devices,
  hosts,
  channels,
  agents,
  messages,
  runs,
  sessions,
  projects,
  spaces,
  search,
  doctor,
  desk,
  rooms,
  pulls,
  usage,
  storage,
  push,
})
