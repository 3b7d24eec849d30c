import { searchFor } from '../search/search.ts'
import { api } from './api.ts'

export const search = {
  find: api.search.find.handler(({ input, context: { hub, me } }) => {
    const host = hub.hosts
      .list()
      .find(({ id, ownerId, connected }) => connected && ownerId === me.id && id === (me.hostId ?? id))
    return searchFor(hub.store.db, me, input, host && hub.hosts.commands(host.id).listPast)
  }),
}
