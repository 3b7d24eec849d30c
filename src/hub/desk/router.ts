import { may } from '../access.ts'
import { api } from '../api.ts'
import { answerRequest } from './answer.ts'
import { listRequests, toDeskRequest } from './requests.ts'

export const desk = {
  list: api.desk.list.handler(async ({ context: { hub, me } }) =>
    (await listRequests(hub.store.db)).filter(({ ownerId }) => may(me, { to: 'control', ownerId })).map(toDeskRequest),
  ),

  answer: api.desk.answer.handler(async ({ input, context: { hub, me } }) => {
    await answerRequest(hub, me, input.id, input.answer)
    return null
  }),
}
