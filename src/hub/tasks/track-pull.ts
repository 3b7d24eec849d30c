import type { PullRequest } from '../../protocol/git.ts'
import type { Hub } from '../core/hub.ts'
import { findPull, hasPushed, type PullRecord, pullId, runsOfPull, savePull, withPush } from '../records/pulls.ts'
import { getRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'

async function follow(hub: Hub, tx: Tx, record: Omit<PullRecord, 'open' | 'changedAt'>): Promise<PullRecord> {
  const pull = await savePull(tx, { ...record, open: true, changedAt: tx.now })
  tx.afterCommit(() => hub.followPull(pull))
  return pull
}

/** Follows a pull request that a run has opened or added to. */
export async function trackPull(hub: Hub, tx: Tx, runId: string, { number, url }: PullRequest): Promise<PullRecord> {
  const run = await getRun(tx.db, runId)
  const { taskId } = run
  const id = pullId(taskId, { number, url })
  const author = (await runsOfPull(tx.db, { taskId, url })).findLast(hasPushed) ?? run
  const blank = { snapshot: null, problem: null, lookedAt: 0, sentIds: [], followUps: 0, toldSpent: false }
  const known = { ...blank, ...(await findPull(tx.db, id)) }
  return follow(hub, tx, {
    ...(hasPushed(run) && run.publication?.commit ? withPush(known, run.publication.commit, tx.now) : known),
    id,
    taskId,
    number,
    url,
    runId: author.id,
    hostId: author.hostId,
    handle: author.handle,
  })
}

/** The end of a run can make a follow-up due, or let an ended pull request be cleaned up after. */
export async function lookAgain(hub: Hub, tx: Tx, taskId: string): Promise<void> {
  const pullRequest = (await getTask(tx.db, taskId)).change?.pullRequest
  const pull = pullRequest && (await findPull(tx.db, pullId(taskId, pullRequest)))
  if (pull) await follow(hub, tx, pull)
}
