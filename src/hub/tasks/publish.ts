import { checkOf } from '../../protocol/check.ts'
import { isWithheld } from '../../protocol/comparison.ts'
import type { Publication, SavedWork } from '../../protocol/git.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { hasUnpushed, isPublishable, progressOf, type TaskChange } from '../../protocol/task.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { askerOfRun, closeRequest, listRequests, openRequest } from '../records/requests.ts'
import { getRun, type RunRecord, runsOfTask, runsSteering, updateRun } from '../records/runs.ts'
import { getTask, type TaskRecord, updateTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'
import { bodyOf, titleOf } from './description.ts'
import { draftIfFailing } from './draft.ts'
import { isRuleBroken, tellDesk } from './rules.ts'
import { trackPull } from './track-pull.ts'

/** How far a run's work got, and with it the task's whole change on that run's host. */
export interface Result {
  publication: Publication
  change: TaskChange | null
}

/** Records a run as the latest one that contributed to its task's change. */
export function withChange(task: TaskRecord, run: RunRecord, change: TaskChange): Partial<TaskRecord> {
  const { id: runId, handle, ownerId, hostId } = run
  const isAnother = task.change?.pullRequest && task.change.pullRequest.url !== change.pullRequest?.url
  const title = isAnother ? run.title : titleOf(task, run)
  return { runId, handle, ownerId, hostId, change, title, pull: isAnother ? null : task.pull }
}

/** A push includes the saved work of earlier runs, so it also resolves whatever they were waiting for. */
async function settleEarlierRuns(tx: Tx, run: RunRecord, { state, branch, pullRequest }: Publication, from?: string) {
  const isOut = state === 'pushed' || state === 'opened'
  const requests = (await listRequests(tx.db)).filter(({ kind }) => kind === 'push')
  for (const { id, hostId, publication } of await runsOfTask(tx.db, run.taskId)) {
    // A push takes another name when its own is no longer free.
    const isCarried = hostId === run.hostId && publication?.commit && [from, branch].includes(publication.branch)
    if (id !== run.id && !isCarried) continue
    for (const request of requests) if (request.runId === id) await closeRequest(tx, request)
    if (id === run.id || !publication) continue
    if (isOut && publication.state !== 'opened') {
      await updateRun(tx, id, { branch, publication: { ...publication, state, branch, pullRequest, problem: null } })
    } else if (publication.state === 'held') {
      await updateRun(tx, id, { publication: { ...publication, state: 'local', problem: { code: 'pushSuperseded' } } })
    }
  }
}

/** Records a result on its run and its task. A held push goes to the desk, where it replaces an earlier one. */
export async function recordResult(hub: Hub, tx: Tx, runId: string, { publication, change }: Result): Promise<void> {
  const { state, branch, commit, findings, problem } = publication
  const before = await getRun(tx.db, runId)
  const task = await getTask(tx.db, before.taskId)
  if (state !== 'none') await settleEarlierRuns(tx, before, publication, task.change?.branch)
  const run = await updateRun(tx, runId, { publication, branch })
  if (state === 'held' && branch && commit) {
    await openRequest(tx, askerOfRun(run), { summary: `git push ${branch}`, kind: 'push', branch, commit, findings })
  }
  // A hook's refusal goes to the agent first.
  if (state !== 'none') await tellDesk(tx, run, problem?.code === 'signingFailed' ? problem : null)
  if (change && state !== 'none') {
    await updateTask(tx, task.id, { ...withChange(task, run, change), held: state === 'held', problem })
  } else if (change && task.hostId === run.hostId) {
    // The run added nothing, but people may have pushed to the branch.
    await updateTask(tx, task.id, { change })
  }
  if (publication.pullRequest) await trackPull(hub, tx, run.id, publication.pullRequest)
}

/**
 * Has a run's host push all the task's work and open its pull request. Any failure there becomes part of the result.
 * `released` is a held commit that the owner has approved.
 */
export async function push(hub: Hub, run: RunRecord, saved: Result, released?: string): Promise<Result> {
  const { db } = hub.store
  const { taskId } = run
  const { stat } = saved.publication
  const stoppedBy = (problem: Publication['problem']): Result => {
    const state = progressOf({ change: saved.change, held: false })
    const { branch = null, saved: commit = null, pullRequest = null } = saved.change ?? {}
    return { ...saved, publication: { state, branch, commit, stat, pullRequest, findings: [], problem } }
  }
  const { keepLocal, draft, branchName } = await getChannel(db, run.channelId)
  if (keepLocal) return stoppedBy({ code: 'keptLocal' })
  try {
    const host = hub.hosts.commands(run.hostId)
    const task = await getTask(db, taskId)
    const title = (task.change?.pullRequest ? run.title : titleOf(task, run)) ?? ''
    const fails = checkOf({ check: task.check, change: saved.change }) === 'failed'
    const publication = await host.publish({
      taskId,
      title,
      body: await bodyOf(db, task, run, fails),
      released,
      draft: draft || fails,
      branchName,
    })
    return { publication: { ...publication, stat }, change: await host.change({ taskId }) }
  } catch (error) {
    if (isOffline(error)) throw error
    return stoppedBy(toProblem(error))
  }
}

/** Commits what a run has left. */
export async function save(
  hub: Hub,
  run: RunRecord,
  { hooks = false } = {},
): Promise<Result & Pick<SavedWork, 'notes'>> {
  const host = hub.hosts.commands(run.hostId)
  const { notes, ...publication } = await host.save({ runId: run.id, title: run.title ?? '', hooks })
  return { publication, notes, change: await host.change({ taskId: run.taskId }) }
}

/**
 * All of a task's unpushed work is published once a run on it has ended as done, whether or not that run added to it. A
 * message that came too late to steer the run may cancel that work, so publishing waits for that message's own run.
 */
export async function isDue({ store: { db } }: Hub, run: RunRecord, { publication, change }: Result): Promise<boolean> {
  if (isRuleBroken(publication.problem)) return false
  if (run.outcome !== 'done' || (await getChannel(db, run.channelId)).keepLocal) return false
  if ((await runsSteering(db, run)).some(({ steering }) => steering?.receipt !== 'read')) return false
  const task = await getTask(db, run.taskId)
  if (isWithheld(task)) return false
  const { problem, waitsForPublish, start } = task
  // A run that only read an existing branch must not open a pull request for it.
  if (start?.from && !hasUnpushed({ change })) return false
  return !waitsForPublish && (publication.state !== 'none' || isPublishable({ change, problem }))
}

/** A person publishes the work that a run's host holds of its task. */
export async function publishNow(hub: Hub, run: RunRecord, released?: string): Promise<void> {
  if (isWithheld(await getTask(hub.store.db, run.taskId))) throw new ProblemError('notChosen', { id: run.taskId })
  const isBusy = (await runsOfTask(hub.store.db, run.taskId)).some(({ step }) => step !== 'ended')
  if (isBusy && !released) throw new ProblemError('branchBusy')
  const change = await hub.hosts.commands(run.hostId).change({ taskId: run.taskId })
  if (!run.publication || !change) throw new ProblemError('nothingToPublish')
  await hub.store.write((tx) => updateTask(tx, run.taskId, { waitsForPublish: false }))
  const result = await push(hub, run, { publication: run.publication, change }, released)
  await hub.store.write((tx) => recordResult(hub, tx, run.id, result))
  await draftIfFailing(hub, run)
}

/** The owner declines a held push. */
export async function declinePush(hub: Hub, tx: Tx, run: RunRecord): Promise<void> {
  if (!run.publication) return
  const { change, runId } = await getTask(tx.db, run.taskId)
  const publication = { ...run.publication, state: 'local', problem: { code: 'pushDeclined' } } as const
  await recordResult(hub, tx, run.id, { publication, change: runId === run.id ? change : null })
}
