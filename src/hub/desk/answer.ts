import { ProblemError } from '../../protocol/problem.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { authorize, type Principal } from '../access.ts'
import type { Hub } from '../hub.ts'
import { push, recordPublication } from '../runs/publish.ts'
import { getRun } from '../runs/records.ts'
import { getRequest, listRequests, type RequestRecord, setAnswer } from './requests.ts'

function checkFits(request: RequestRecord, answer: Answer): void {
  if (answer.type === 'deny') return
  if (request.kind !== 'question') {
    if (answer.type !== 'approve') throw new ProblemError('needsDecision')
  } else if (answer.type !== 'reply' || request.questions.some(({ id }) => !Object.hasOwn(answer.answers, id))) {
    throw new ProblemError('needsReply')
  }
}

async function settlePush(hub: Hub, runId: string, commit: string, answer: Answer): Promise<void> {
  const run = await getRun(hub.store.db, runId)
  if (!run.publication) return
  const local = { ...run.publication, state: 'local', problem: { code: 'pushDeclined' } } as const
  const publication = answer.type === 'approve' ? await push(hub, run, local, commit) : local
  await hub.store.write((tx) => recordPublication(tx, runId, publication))
}

/** Passes a recorded answer on. If that fails, the request can be answered again. */
async function deliver(hub: Hub, request: RequestRecord, answer: Answer): Promise<void> {
  const { id, hostId, sessionId, providerId } = request
  try {
    if (request.kind === 'push') await settlePush(hub, request.runId, request.commit, answer)
    else if (sessionId && providerId)
      await hub.hosts.commands(hostId).answer({ sessionId, requestId: providerId, answer })
  } catch (error) {
    await hub.store.write(async (tx) => setAnswer(tx, await getRequest(tx.db, id), null))
    throw error
  }
}

/** A person's deliberate answer to one request. The request stays until whoever asked has moved on. */
export async function answerRequest(hub: Hub, principal: Principal, id: string, answer: Answer): Promise<void> {
  const request = await hub.store.write(async (tx) => {
    const request = await getRequest(tx.db, id)
    authorize(principal, { to: 'control', ownerId: request.ownerId })
    if (!request.answerable) throw new ProblemError('alreadyAnswered')
    checkFits(request, answer)
    return setAnswer(tx, request, answer)
  })
  await deliver(hub, request, answer)
}

/** Delivers the answers that were recorded but perhaps not passed on before a restart. */
export async function redeliverAnswers(hub: Hub, hostId: string): Promise<void> {
  for (const request of await listRequests(hub.store.db)) {
    if (request.answer && request.hostId === hostId) deliver(hub, request, request.answer).catch(hub.log)
  }
}
