// Thorp runs a channel's check on finished work itself, and acts on what it saw, whatever the agent says.

import { lacksSandbox } from '../../protocol/check.ts'
import type { TaskCheck } from '../../protocol/check-shapes.ts'
import type { Channel } from '../../protocol/model.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { hasUnpushed } from '../../protocol/task.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel, sourceOf } from '../records/channels.ts'
import { getRun, type RunRecord, runsOfTask, updateRun } from '../records/runs.ts'
import { getTask, type TaskRecord, updateTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'
import { draftIfFailing } from '../tasks/draft.ts'
import type { Result } from '../tasks/publish.ts'
import { isRuleBroken } from '../tasks/rules.ts'
import { dataLine, untrustedBlock } from './context.ts'
import { nextTry, sendBack } from './send-back.ts'
import { runWhen } from './wait.ts'

type Subject = Pick<TaskCheck, 'commit' | 'command'>

/** An agent may not be able to fix what was already broken on the base. */
const triesFor = ({ checkTries }: Channel, { baseFails }: TaskCheck) => Math.min(checkTries, baseFails ? 1 : checkTries)

const hasOpenRun = async (db: Db, taskId: string) => (await runsOfTask(db, taskId)).some(({ step }) => step !== 'ended')

/** Any error that keeps the check from running becomes part of the result, except a dropped link. */
async function askHost(
  hub: Hub,
  run: RunRecord,
  channel: Channel,
  subject: Subject,
  agreed = false,
): Promise<TaskCheck> {
  const { taskId, ownerId } = run
  const order = { ...subject, taskId, agreed, own: channel.checkBy === ownerId, minutes: channel.checkMinutes }
  try {
    const result = await hub.hosts.commands(run.hostId).runCheck({ ...order, source: sourceOf(channel, ownerId) })
    return { ...result, ...subject }
  } catch (error) {
    if (isOffline(error)) throw error
    return { ...subject, state: 'waiting', problem: toProblem(error) }
  }
}

/** Checks the work that a run has saved, if that is due. False if it is not to be published now. */
export async function checkWork(hub: Hub, run: RunRecord, { publication, change }: Result): Promise<boolean> {
  const { db, write } = hub.store
  const { id, taskId } = run
  if (run.outcome !== 'done' || !change || isRuleBroken(publication.problem)) return true
  const channel = await getChannel(db, run.channelId)
  const { check: last } = await getTask(db, taskId)
  const { checkCommand: command } = channel
  if (!command) {
    if (last) await write((tx) => updateTask(tx, taskId, { check: undefined }))
    return true
  }
  const isUnsettled = last?.sentBack || last?.state === 'running'
  const isUnchecked = hasUnpushed({ change }) && last?.commit !== change.saved
  if (publication.state === 'none' && !isUnsettled && !isUnchecked) return true

  const subject = { command, commit: change.saved }
  await write(async (tx) => {
    await updateTask(tx, taskId, { check: { ...subject, state: 'running' } })
    await updateRun(tx, id, { checking: true })
  })
  const over = new AbortController()
  const asking = askHost(hub, run, channel, subject).finally(() => over.abort())
  const stopping = runWhen(hub, id, ({ stop }) => stop !== null, { signal: over.signal }).then(
    ({ stop }) => stop && hub.hosts.commands(run.hostId).stopCheck({ taskId }),
  )
  const [check] = await Promise.all([asking, stopping])
  return write(async (tx) => {
    const { stop } = await getRun(tx.db, id)
    const mayGoBack = !stop && check.state === 'failed'
    const sentBack = mayGoBack && (await nextTry(tx.db, run, triesFor(channel, check))) !== undefined
    await updateTask(tx, taskId, { check: { ...check, sentBack } })
    await updateRun(tx, id, { checking: undefined, ...(stop && { outcome: 'stopped', problem: stop.reason }) })
    return !stop && !sentBack
  })
}

function linesFor({ command, commit, output, timedOut, baseFails }: TaskCheck): string[] {
  return [
    untrustedBlock('What the check printed.', [dataLine({ command, commit, timedOut, output })]),
    "Thorp ran the channel's check in a clean checkout of your commit, and it failed.",
    ...(baseFails
      ? ['It also fails without your change. If none of the failure is yours, say so and change nothing.']
      : []),
    'Fix the cause without deleting or skipping tests or weakening the check, and reply again; it then runs again.',
  ]
}

async function sendFailureBack(hub: Hub, tx: Tx, run: RunRecord, check: TaskCheck): Promise<RunRecord> {
  const next = await nextTry(tx.db, run, triesFor(await getChannel(tx.db, run.channelId), check))
  await updateTask(tx, run.taskId, { check: { ...check, sentBack: next !== undefined } })
  if (!next) return run
  const notice = { code: check.baseFails ? 'checkAndBaseFailed' : 'checkHandedBack', params: next.params } as const
  return sendBack(hub, tx, run, { seat: next.seat, notice, lines: linesFor(check) })
}

/** Sends work that failed its check back to its agent. Returns the updated run. */
export async function answerCheck(hub: Hub, tx: Tx, run: RunRecord): Promise<RunRecord> {
  const { check } = await getTask(tx.db, run.taskId)
  if (!check?.sentBack || run.outcome !== 'done' || isRuleBroken(run.publication?.problem ?? null)) return run
  // The check runs again at the end of the run that waits.
  return (await hasOpenRun(tx.db, run.taskId)) ? run : sendFailureBack(hub, tx, run, check)
}

/** Checks a task at rest. It runs without a sandbox only when its owner asks, having been shown that none can start. */
export async function checkNow(
  hub: Hub,
  { id, channelId, hostId }: TaskRecord,
  { unasked = false } = {},
): Promise<void> {
  const { db, write } = hub.store
  const channel = await getChannel(db, channelId)
  const { checkCommand: command } = channel
  if (!command) throw new ProblemError('noCheckCommand', { channel: channel.name })
  const { run, subject, agreed } = await write(async (tx) => {
    const { change, driver, check } = await getTask(tx.db, id)
    const run = (await runsOfTask(tx.db, id)).findLast((run) => run.hostId === hostId)
    if (!change || !run) throw new ProblemError('nothingToCheck')
    if (driver || (await hasOpenRun(tx.db, id))) throw new ProblemError('checkBusy')
    const subject = { command, commit: change.saved }
    await updateTask(tx, id, { check: { ...subject, state: 'running' } })
    return { run, subject, agreed: !unasked && check !== undefined && lacksSandbox(check) }
  })
  const check = await askHost(hub, run, channel, subject, agreed).catch(
    (error: unknown): TaskCheck => ({ ...subject, state: 'waiting', problem: toProblem(error) }),
  )
  await write(async (tx) => {
    const { check: now, state } = await getTask(tx.db, id)
    // A run may have gone on with the work meanwhile, and have had it checked.
    if (now?.state !== 'running' || now.commit !== subject.commit) return
    await updateTask(tx, id, { check })
    if (check.state === 'failed' && state !== 'done' && !(await hasOpenRun(tx.db, id)))
      await sendFailureBack(hub, tx, run, check)
  })
  await draftIfFailing(hub, run)
}
