import { api } from '../api.ts'
import { searchFor } from './search.ts'

export const search = {
  find: api.search.find.handler(({ input, context: { hub, me } }) => searchFor(hub.store.db, me, input)),
}
