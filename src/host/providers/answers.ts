import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Answer, SessionRequest } from '../../protocol/session-events.ts'

/** Throws unless Thorp can give this answer to this request. */
export function checkAnswer({ kind, answerIn }: SessionRequest, { type }: Answer): void {
  if (answerIn) throw errorOf(answerIn)
  if (type === (kind === 'question' ? 'approve' : 'reply')) throw new ProblemError('answerMismatch')
}
