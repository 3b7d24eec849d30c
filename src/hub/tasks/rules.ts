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

/**
 * Hooks and checks share one count of tries, so that an agent which fixes one and breaks the other cannot loop forever.
 */
const HAND_BACKS: Problem['code'][] = ['hookHandedBack', 'checkHandedBack', 'checkAndBaseFailed']

/** For a mention that sends rejected work back to its agent, the number of that try. 0 for any other mention. */
export const handBackOf = ({ problem }: Message): number =>
  problem && HAND_BACKS.includes(problem.code) ? Number(problem.params?.turn) : 0

/**
 * Puts this problem of a run's task at the desk, or clears it. It outlasts the run's session, so it names no session.
 */
export async function tellDesk(tx: Tx, run: RunRecord, problem: Problem | null): Promise<void> {
  const told = (await listRequests(tx.db)).filter((it) => it.kind === 'failure' && isRuleBroken(it.problem))
  const runs = told.length > 0 ? await runsOfTask(tx.db, run.taskId) : []
  for (const request of told) if (runs.some(({ id }) => id === request.runId)) await closeRequest(tx, request)
  if (problem) await openFailure(tx, { ...askerOfRun(run), sessionId: null }, problem)
}
