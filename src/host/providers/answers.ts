import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Answer, Edge, SessionEvent, SessionRequest } from '../../protocol/session-events.ts'

/** Throws unless Thorp can give this answer to this request. */
export function checkAnswer({ kind, answerIn }: SessionRequest, { type }: Answer): void {
  if (answerIn) throw errorOf(answerIn)
  if (type === (kind === 'question' ? 'approve' : 'reply')) throw new ProblemError('answerMismatch')
}

/** The answer to every request in a run whose policy denies instead of asking. */
export const UNATTENDED: Answer = { type: 'deny', reason: 'Nobody can approve this in this run. Do not try it again.' }

export const atEdge = (request: SessionRequest, edge: Edge | undefined): SessionRequest =>
  edge && request.kind === 'permission' ? { ...request, edge } : request

/** A tool's name alone would not say what it was denied. */
export function denialOf(request: SessionRequest): SessionEvent {
  const edge = request.kind === 'permission' && request.subject.type === 'tool' ? request.edge : undefined
  const where = edge?.type === 'host' ? edge.host : edge?.type === 'folder' ? edge.folder : ''
  return { type: 'denied', summary: `${request.summary} ${where}`.trim() }
}
