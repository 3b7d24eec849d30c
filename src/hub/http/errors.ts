import type { ServerResponse } from 'node:http'
import { ORPCError, ValidationError } from '@orpc/server'
import { MARK } from '../../protocol/client.ts'
import { describeProblem, type Problem, type ProblemCode, toProblem } from '../../protocol/problem.ts'

/** A long list can have an error in every item, so only this many are reported. */
const ISSUES_TOLD = 10

export function statusOf(code: ProblemCode): number {
  if (code === 'unexpected' || code === 'databaseDamaged') return 500
  if (code === 'diskFull') return 507
  if (['invalidInput', 'emptyMessage', 'notText', 'notJson', 'tooIntricate'].includes(code)) return 400
  if (code === 'signedOut' || code === 'linkExpired') return 401
  if (code === 'forbidden' || code === 'notMember' || code === 'foreignOrigin' || code === 'insideSession') return 403
  if (code === 'tooLarge') return 413
  if (code === 'tooFast' || code === 'tooManyCodes') return 429
  return code.startsWith('noSuch') ? 404 : 409
}

function problemOf(error: unknown): Problem {
  if (!(error instanceof ORPCError) || error.status >= 500) return toProblem(error)
  if (!(error.cause instanceof ValidationError)) return { code: 'invalidInput', detail: error.message }
  const lines = error.cause.issues
    .slice(0, ISSUES_TOLD)
    .map(({ path, message }) => (path?.length ? `${path.join('.')}: ${message}` : message))
  return { code: 'invalidInput', detail: lines.join('\n') }
}

/** Every refusal has this one shape: the problem as data, and in English. */
export const errorBody = (problem: Problem) => ({ problem, message: describeProblem(problem) })

export function toApiError(error: unknown): ORPCError<string, Problem> {
  const problem = problemOf(error)
  return new ORPCError(problem.code, { status: statusOf(problem.code), data: problem })
}

export function refuse(response: ServerResponse, problem: Problem): void {
  response.writeHead(statusOf(problem.code), { 'content-type': 'application/json', [MARK]: '1' })
  response.end(JSON.stringify(errorBody(problem)))
}
