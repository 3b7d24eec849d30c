import { ProblemError } from '../../protocol/problem.ts'
import { authorize } from '../access.ts'
import { answerRequest } from '../actions/answer.ts'
import { withdrawConfirmation } from '../desk/confirmations.ts'
import { dismissFailure } from '../desk/mirror.ts'
import { waitingFor } from '../desk/waiting.ts'
import { ANY_SESSION, refuseAgents } from '../people/not-an-agent.ts'
import { getRequest, toDeskRequest } from '../records/requests.ts'
import { api } from './api.ts'

export const desk = {
  list: api.desk.list.handler(async ({ context: { hub, me } }) =>
    (await waitingFor(hub.store.db, me)).map(toDeskRequest),
  ),

  answer: api.desk.answer.handler(async ({ input, context: { hub, me, port } }) => {
    const { kind, sessionId } = await getRequest(hub.store.db, input.id)
    await refuseAgents({ hub, port }, kind === 'confirmation' ? ANY_SESSION : (sessionId ?? undefined))
    await answerRequest(hub, me, input)
    return null
  }),

  dismiss: api.desk.dismiss.handler(async ({ input, context: { hub, me } }) => {
    const request = await getRequest(hub.store.db, input.id)
    authorize(me, { to: 'control', ownerId: request.ownerId })
    if (request.kind === 'failure') await hub.store.write((tx) => dismissFailure(tx, request))
    else if (request.kind === 'confirmation' && request.answerIn && !request.question)
      await withdrawConfirmation(hub, request)
    else throw new ProblemError('notDismissable')
    return null
  }),
}
