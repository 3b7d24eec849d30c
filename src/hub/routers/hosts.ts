import { isNamed } from '../../protocol/names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { authorize, may, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { revokeHost } from '../people/revoke.ts'
import { getPerson } from '../records/people.ts'
import { api } from './api.ts'

const machine = ({ hosts }: Hub, me: PersonPrincipal, name?: string) => hosts.commands(hosts.of(me, name).id)

export const hosts = {
  list: api.hosts.list.handler(({ context: { hub } }) => hub.hosts.list()),

  detect: api.hosts.detect.handler(({ input, context: { hub, me } }) =>
    hub.hosts.detect(hub.hosts.of(me, input.host).id),
  ),

  listFolders: api.hosts.listFolders.handler(({ input: { host, path }, context: { hub, me } }) =>
    machine(hub, me, host).listFolders({ path }),
  ),

  checkFolder: api.hosts.checkFolder.handler(({ input: { host, path }, context: { hub, me } }) =>
    machine(hub, me, host).checkFolder({ path }),
  ),

  revoke: api.hosts.revoke.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const [host, another] = hub.hosts.list().filter(isNamed(input.host))
      if (!host) throw new ProblemError('noSuchHost', { name: input.host })
      if (another) throw new ProblemError('nameAmbiguous', { name: input.host })
      if (!may(me, { to: 'control', ownerId: host.ownerId })) {
        authorize(me, { to: 'oversee', role: (await getPerson(tx.db, host.ownerId)).role })
      }
      await revokeHost(hub, tx, host, input.stopRuns)
      return null
    }),
  ),
}
