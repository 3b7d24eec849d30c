import type { Scope } from '../../protocol/grants.ts'
import { describeProblem, type Problem } from '../../protocol/problem.ts'
import type { Answer, SessionRequest } from '../../protocol/session-events.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import { oneLine } from '../../protocol/text.ts'
import {
  type Asker,
  closeRequest,
  openRequest,
  type RequestRecord,
  requestsOf,
  saveRequest,
} from '../records/requests.ts'
import { changeSession } from '../records/sessions.ts'
import type { Tx } from '../store/store.ts'

const SUMMARY_CHARACTERS = 200

/** Makes the desk hold exactly the requests that a session's provider has open. `decide` adds to each new one. */
export async function mirrorRequests(
  tx: Tx,
  asker: Asker,
  { requests, subagents }: SessionState,
  decide?: (request: SessionRequest) => Promise<{ scope?: Scope; answer?: Answer }>,
): Promise<void> {
  const onDesk = (await requestsOf(tx.db, asker)).filter(({ providerId }) => providerId !== null)
  for (const request of onDesk) {
    if (!requests.some(({ id }) => id === request.providerId)) await closeRequest(tx, request)
  }
  for (const asked of requests) {
    const { id: providerId, subagentId, answerIn = null, ...body } = asked
    const subagent = subagentId && (subagents.find((child) => child.id === subagentId)?.description ?? subagentId)
    const content = { ...body, ...(subagent && { subagent }), answerIn, providerId }
    const known = onDesk.find((request) => request.providerId === providerId)
    if (!known) await openRequest(tx, asker, { ...content, ...(await decide?.(asked)) })
    // A provider may report that it is waiting before it reports what for.
    else if (JSON.stringify({ ...known, ...content }) !== JSON.stringify(known))
      await saveRequest(tx, { ...known, ...content })
  }
}

export const openFailure = (tx: Tx, asker: Asker, problem: Problem): Promise<void> =>
  openRequest(tx, asker, { kind: 'failure', problem, summary: oneLine(describeProblem(problem), SUMMARY_CHARACTERS) })

/** Makes the desk hold a session's failure for as long as the session has it. */
export async function mirrorFailure(tx: Tx, asker: Asker, problem: Problem | null): Promise<void> {
  const known = (await requestsOf(tx.db, asker)).find(({ kind }) => kind === 'failure')
  if (known?.kind === 'failure' && JSON.stringify(known.problem) === JSON.stringify(problem)) return
  if (known) await closeRequest(tx, known)
  if (problem) await openFailure(tx, asker, problem)
}

/** A session's failure needs nobody's attention any more, so its buddy no longer shows it. */
export const settleFailure = (tx: Tx, sessionId: string | null): Promise<void> =>
  changeSession(tx, sessionId, ({ state }) => ({ dismissed: state.problem && JSON.stringify(state.problem) }))

export async function dismissFailure(tx: Tx, request: RequestRecord): Promise<void> {
  await closeRequest(tx, request)
  await settleFailure(tx, request.sessionId)
}
