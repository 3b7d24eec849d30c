import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { authorize, type Principal } from '../access.ts'
import type { Hub } from '../hub.ts'
import { settlePause } from '../rooms/pause.ts'
import { getRun } from '../runs/records.ts'
import { declinePush, publishNow } from '../tasks/publish.ts'
import { getRequest, listRequests, type RequestRecord, saveRequest } from './requests.ts'
import { answering } from './waiting.ts'

function checkFits(request: RequestRecord, answer: Answer): void {
  const { answerIn } = request
  if (answerIn) throw errorOf(answerIn)
  if (request.kind === 'failure') throw new ProblemError('dismissInstead')
  if (request.answer) throw new ProblemError('alreadyAnswered')
  if (answer.type === 'deny') return
  if (request.kind !== 'question') {
    if (answer.type !== 'approve') throw new ProblemError('needsDecision')
  } else if (answer.type !== 'reply' || request.questions.some(({ id }) => !Object.hasOwn(answer.answers, id))) {
    throw new ProblemError('needsReply')
  }
}

async function settlePush(hub: Hub, runId: string, commit: string, answer: Answer): Promise<void> {
  const run = await getRun(hub.store.db, runId)
  if (answer.type === 'approve') await publishNow(hub, run, commit)
  else await hub.store.write((tx) => declinePush(hub, tx, run))
}

/** Passes a recorded answer on. If that fails, the request can be answered again. */
async function deliver(hub: Hub, request: RequestRecord, answer: Answer): Promise<void> {
  const { id, hostId, runId, sessionId, providerId: requestId } = request
  try {
    if (request.kind === 'push' && runId) return await settlePush(hub, runId, request.commit, answer)
    if (!sessionId || !requestId) return
    await hub.hosts.commands(hostId).answer({ sessionId, requestId, answer })
  } catch (error) {
    await hub.store.write(async (tx) => saveRequest(tx, { ...(await getRequest(tx.db, id)), answer: null }))
    throw error
  }
}

/** A person's deliberate answer to one request. The request stays until whoever asked has moved on. */
export async function answerRequest(hub: Hub, principal: Principal, id: string, answer: Answer): Promise<void> {
  const request = await hub.store.write(async (tx) => {
    const request = await getRequest(tx.db, id)
    authorize(principal, await answering(tx.db, request))
    checkFits(request, answer)
    if (request.kind !== 'pause') return saveRequest(tx, { ...request, answer })
    await settlePause(hub, tx, request, answer.type === 'approve')
    return request
  })
  await deliver(hub, request, answer)
}

/** Delivers the answers that were recorded but perhaps not passed on before a restart. */
export async function redeliverAnswers(hub: Hub, hostId: string): Promise<void> {
  for (const request of await listRequests(hub.store.db)) {
    if (request.answer && request.hostId === hostId) deliver(hub, request, request.answer).catch(hub.log)
  }
}
