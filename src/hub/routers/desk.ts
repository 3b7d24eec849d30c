import { ProblemError } from '../../protocol/problem.ts'
import { authorize } from '../access.ts'
import { answerRequest } from '../actions/answer.ts'
import { dismissFailure } from '../desk/mirror.ts'
import { waitingFor } from '../desk/waiting.ts'
import { refuseAgents } from '../people/not-an-agent.ts'
import { getRequest, toDeskRequest } from '../records/requests.ts'
import { api } from './api.ts'

export const desk = {
  list: api.desk.list.handler(async ({ context: { hub, me } }) =>
    (await waitingFor(hub.store.db, me)).map(toDeskRequest),
  ),

  answer: api.desk.answer.handler(async ({ input, context: { hub, me, port } }) => {
    await refuseAgents({ hub, port }, (await getRequest(hub.store.db, input.id)).sessionId ?? undefined)
    await answerRequest(hub, me, input)
    return null
  }),

  dismiss: api.desk.dismiss.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const request = await getRequest(tx.db, input.id)
      authorize(me, { to: 'control', ownerId: request.ownerId })
      if (request.kind !== 'failure') throw new ProblemError('notDismissable')
      await dismissFailure(tx, request)
      return null
    }),
  ),
}
