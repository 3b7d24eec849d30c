import { api } from '../api.ts'
import { clean, listStorage } from './storage.ts'

export const storage = {
  list: api.storage.list.handler(({ context: { hub, me } }) => listStorage(hub, me)),
  clean: api.storage.clean.handler(({ input, context: { hub, me } }) => clean(hub, me, input.paths)),
}
