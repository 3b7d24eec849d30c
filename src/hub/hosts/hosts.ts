import type { HostCommands } from '../../protocol/link.ts'
import type { Host } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Feed } from '../live/feed.ts'
import { newId, type Tx } from '../store/store.ts'

/** The hosts that are connected, and the way to each. */
export function createHosts(feed: Feed) {
  const links = new Map<string, { host: Host; commands: HostCommands }>()

  function link(id: string) {
    const found = links.get(id)
    if (!found) throw new ProblemError('hostOffline', { name: id })
    return found
  }

  return {
    list: (): Host[] => [...links.values()].map(({ host }) => host),
    isConnected: (id: string): boolean => links.has(id),
    trusted: (_id: string): string[] => [],
    commands: (id: string): HostCommands => link(id).commands,

    connect(identity: Pick<Host, 'id' | 'name' | 'ownerId'>, commands: HostCommands) {
      const host = { ...identity, connected: true, providers: null }
      links.set(host.id, { host, commands })
      feed.publish([{ type: 'host', host }])
    },

    /** The machine that a person's agents run on. */
    of(personId: string): Host {
      const found = [...links.values()].find(({ host }) => host.ownerId === personId)
      if (!found) throw new ProblemError('hostMissing')
      return found.host
    },

    async detect(id: string): Promise<Host> {
      const found = link(id)
      found.host = { ...found.host, providers: await found.commands.detect() }
      feed.publish([{ type: 'host', host: found.host }])
      return found.host
    },
  }
}

export type Hosts = ReturnType<typeof createHosts>

/** The host that shares the hub's process. It keeps its id when the machine is renamed. */
export async function ensureLocalHost({ db }: Tx, ownerId: string, name: string) {
  const known = await db.selectFrom('hosts').select('id').where('ownerId', '=', ownerId).executeTakeFirst()
  const host = { id: known?.id ?? newId('host'), name, ownerId }
  await db
    .insertInto('hosts')
    .values({ ...host, local: 1, profile: '{}' })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ name }))
    .execute()
  return host
}
