import { type Problem, ProblemError, toProblem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { findPull, type PullRecord, savePull } from '../records/pulls.ts'
import { markUpdatesDue } from './after-merge.ts'
import { followUp } from './hand-over.ts'
import { hasEnded } from './pace.ts'

/** A forge that has not shown a push after this long never will, as when somebody has undone it. */
const CATCH_UP_MS = 60_000

async function ask({ hosts }: Hub, { hostId, taskId, number, handle }: PullRecord) {
  if (!hosts.isConnected(hostId) && !hosts.isRevoked(hostId)) throw new ProblemError('pullHostOffline', { handle })
  return hosts.commands(hostId).lookAtPull({ taskId, number })
}

/** Leaves out a rate limit's countdown, so that it does not count as a change. */
const gist = ({ snapshot, problem, pushed }: PullRecord) => JSON.stringify([snapshot, problem?.code, pushed])

/** Asks the forge, records what is new, and wakes the agent if that is due. Gives the record, and why the look failed. */
export async function look(hub: Hub, before: PullRecord): Promise<{ pull: PullRecord; problem: Problem | null }> {
  const lookedAt = hub.clock.now()
  const found = await ask(hub, before).then(
    (snapshot) => ({ snapshot, problem: null }),
    (error) => ({ problem: toProblem(error) }),
  )
  const pull = await hub.store.write(async (tx) => {
    let pull = (await findPull(tx.db, before.id)) ?? before
    const isOvertaken = lookedAt < pull.lookedAt && pull.lookedAt <= tx.now
    if (isOvertaken || (found.problem && hasEnded(pull))) return pull
    const seen: PullRecord = { ...pull, ...found }
    const isBehind = seen.snapshot?.state === 'open' && seen.snapshot.head === pull.snapshot?.head
    if (!isBehind || lookedAt - (pull.pushed?.at ?? 0) > CATCH_UP_MS) seen.pushed = undefined
    if (seen.snapshot?.state === 'merged' && pull.snapshot?.state !== 'merged') await markUpdatesDue(tx, pull)
    if (gist(seen) !== gist(pull)) {
      const open = pull.open || seen.snapshot?.state !== pull.snapshot?.state
      pull = await savePull(tx, { ...seen, open, lookedAt, changedAt: tx.now })
    }
    return found.problem ? pull : followUp(hub, tx, pull)
  })
  return { pull, problem: found.problem }
}
