// What the hub does about work that the repository's own rules have stopped.
import type { Message } from '../../protocol/model.ts'
import type { Problem } from '../../protocol/problem.ts'
import { openFailure } from '../desk/mirror.ts'
import { askerOfRun, closeRequest, listRequests } from '../records/requests.ts'
import { type RunRecord, runsOfTask } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'

/** A commit hook has refused the work, or it could not be signed. */
export const isRuleBroken = (problem: Problem | null): problem is Problem =>
  problem?.code === 'hookRefused' || problem?.code === 'signingFailed'

/** They share one count, so that work which mends one and breaks the other still comes to rest. */
const HAND_BACKS: Problem['code'][] = ['hookHandedBack', 'checkHandedBack', 'checkAndBaseFailed']

/** Which time in a row a mention gives refused work back to its agent; 0 for any other mention. */
export const handBackOf = ({ problem }: Message): number =>
  problem && HAND_BACKS.includes(problem.code) ? Number(problem.params?.turn) : 0

/** Makes the desk hold this problem of a run's task, or none. It outlasts the run's session, so it names none. */
export async function tellDesk(tx: Tx, run: RunRecord, problem: Problem | null): Promise<void> {
  const told = (await listRequests(tx.db)).filter((it) => it.kind === 'failure' && isRuleBroken(it.problem))
  const runs = told.length > 0 ? await runsOfTask(tx.db, run.taskId) : []
  for (const request of told) if (runs.some(({ id }) => id === request.runId)) await closeRequest(tx, request)
  if (problem) await openFailure(tx, { ...askerOfRun(run), sessionId: null }, problem)
}
