import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { unlessConfirming } from '../desk/confirmations.ts'
import { addGrant, noteApproval, recordAnswer } from '../desk/grants.ts'
import { answering } from '../desk/waiting.ts'
import { getPerson } from '../records/people.ts'
import { getRequest, listRequests, type RequestRecord, saveRequest } from '../records/requests.ts'
import { getRun } from '../records/runs.ts'
import { settlePause } from '../rooms/pause.ts'
import { settlePlan } from '../runs/plan.ts'
import { declinePush, publishNow } from '../tasks/publish.ts'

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

/**
 * Records a person's answer to one request. The request stays at the desk until whoever asked has moved on. An approval
 * that `lasts` also covers similar requests.
 */
export async function answerRequest(
  hub: Hub,
  me: PersonPrincipal,
  { id, answer, for: lasts }: { id: string; answer: Answer; for?: 'task' | 'channel' },
): Promise<void> {
  const answered = await hub.store.write(async (tx) => {
    const request = await getRequest(tx.db, id)
    authorize(me, await answering(tx.db, request))
    checkFits(request, answer)
    if (request.kind === 'confirmation') {
      if (lasts && (lasts !== 'task' || answer.type !== 'approve' || !request.scope))
        throw new ProblemError('approvedOnceOnly')
      return [request]
    }
    if (lasts && (answer.type !== 'approve' || request.kind !== 'permission'))
      throw new ProblemError('approvedOnceOnly')
    if (request.kind === 'pause') {
      await settlePause(hub, tx, request, answer.type === 'approve')
      return []
    }
    const saved = await saveRequest(tx, { ...request, answer })
    const { name: by } = await getPerson(tx.db, me.id)
    const { runId, providerId, summary } = request
    if (runId && providerId) await recordAnswer(tx, runId, { summary, answer, by, ...(lasts && { grant: true }) })
    if (runId && answer.type === 'approve') await noteApproval(tx, runId, request)
    const plan = request.kind === 'plan' && runId && { runId, plan: request.plan, answer, by }
    if (plan && !(await settlePlan(hub, tx, plan))) return []
    return [saved, ...(lasts ? await addGrant(tx, saved, { principal: me, by, lasts }) : [])]
  })
  const [first] = answered
  if (first?.kind === 'confirmation') {
    const decision = { approved: answer.type === 'approve', forTask: lasts === 'task' }
    if (!(await hub.team.decide(first.providerId ?? '', decision))) throw new ProblemError('noSuchRequest', { id })
  } else if (first) {
    await unlessConfirming(hub, first.runId, Promise.all(answered.map((request) => deliver(hub, request, answer))))
  }
}

/** Delivers the answers that were recorded but perhaps not passed on: all of a host's, or those that one session waits for. */
export async function redeliverAnswers(hub: Hub, hostId: string, sessionId?: string): Promise<void> {
  for (const request of await listRequests(hub.store.db)) {
    const isMeant = request.hostId === hostId && (!sessionId || (request.sessionId === sessionId && request.providerId))
    if (request.answer && isMeant) deliver(hub, request, request.answer).catch(hub.log)
  }
}
