import { clean, listStorage } from '../storage/storage.ts'
import { api } from './api.ts'

export const storage = {
  list: api.storage.list.handler(({ context: { hub, me } }) => listStorage(hub, me)),
  clean: api.storage.clean.handler(({ input, context: { hub, me } }) => clean(hub, me, input.paths)),
}
