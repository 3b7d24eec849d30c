import type { HostCommands } from '../../protocol/link.ts'
import type { Host } from '../../protocol/model.ts'
import { isNamed } from '../../protocol/names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Feed } from './feed.ts'

export const isOffline = (error: unknown): boolean =>
  error instanceof ProblemError && error.problem.code === 'hostOffline'

/** The hosts that have not been revoked, and the link to each connected one. */
export function createHosts(feed: Feed, recorded: Host[]) {
  const hosts = new Map(recorded.map((host) => [host.id, host]))
  const links = new Map<string, HostCommands>()

  feed.subscribe(({ changes }) => {
    for (const change of changes) {
      if (change.type === 'host') hosts.set(change.host.id, change.host)
      else if (change.type === 'host-removed') for (const all of [hosts, links]) all.delete(change.id)
    }
  })

  function get(id: string): Host {
    const host = hosts.get(id)
    if (!host) throw new ProblemError('hostRevoked')
    return host
  }

  function change(id: string, news: Partial<Host>): void {
    if (hosts.has(id)) feed.publish([{ type: 'host', host: { ...get(id), ...news } }])
  }

  function commands(id: string): HostCommands {
    const link = links.get(id)
    if (!link) throw new ProblemError('hostOffline', { name: get(id).name })
    return link
  }

  return {
    get,
    change,
    commands,
    list: (): Host[] => [...hosts.values()],
    isConnected: (id: string): boolean => links.has(id),
    isRevoked: (id: string): boolean => !hosts.has(id),
    trusted: (id: string): string[] => hosts.get(id)?.trusted ?? [],

    connect(id: string, link: HostCommands) {
      links.set(get(id).id, link)
      change(id, { connected: true, problem: null })
    },

    /** False if another link has taken this one's place. */
    disconnect(id: string, link: HostCommands): boolean {
      if (links.get(id) !== link) return false
      links.delete(id)
      change(id, { connected: false })
      return true
    },

    /** A connected machine of the person's: the one named, the one that they call from, or else the first. */
    of(me: Pick<PersonPrincipal, 'id' | 'hostId'>, wanted = me.hostId): Host {
      const mine = [...hosts.values()].filter(({ ownerId }) => ownerId === me.id)
      const fitting = wanted ? mine.filter(isNamed(wanted)) : mine
      const host = fitting.find(({ connected }) => connected) ?? fitting[0]
      if (!host) throw wanted ? new ProblemError('noSuchHost', { name: wanted }) : new ProblemError('hostMissing')
      if (!host.connected) throw new ProblemError('hostOffline', { name: host.name })
      return host
    },

    async detect(id: string): Promise<Host> {
      change(id, { providers: await commands(id).detect() })
      return get(id)
    },
  }
}

export type Hosts = ReturnType<typeof createHosts>
