import { ProblemError } from '../../protocol/problem.ts'
import { authorize, may } from '../access.ts'
import { stopEverything } from '../actions/stop-everything.ts'
import { readProfile } from '../link/connect.ts'
import { api } from './api.ts'
import { statusOf } from './status.ts'

export const system = {
  status: api.system.status.handler(({ context: { hub, server, me } }) => ({
    ...statusOf(hub, server),
    ...(!may(me, { to: 'administer' }) && { team: null }),
  })),

  reload: api.system.reload.handler(async ({ context: { hub, me } }) => {
    authorize(me, { to: 'administer' })
    for (const { id, local, connected } of hub.hosts.list())
      if (local && connected) await readProfile(hub, id, hub.hosts.commands(id))
    await hub.team.reload()
    return null
  }),

  demo: api.system.demo.handler(({ context: { hub, server, me } }) => {
    authorize(me, { to: 'administer' })
    if (server.publicUrl !== server.url) throw new ProblemError('demoOnOwnMachine')
    return hub.demo.link()
  }),

  down: api.system.down.handler(async ({ input, context: { hub, server, me } }) => {
    authorize(me, { to: 'administer' })
    if (input.all) await stopEverything(hub)
    server.shutDown()
    return null
  }),
}
