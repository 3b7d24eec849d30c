import { describeProblem, ProblemError, toProblem } from '../../protocol/problem.ts'
import { hasUnpushed, isPublishable } from '../../protocol/task.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { getRun, openRuns, runsOfTask } from '../records/runs.ts'
import { getTask, type TaskRecord, tasksOfRuns, updateTask } from '../records/tasks.ts'
import type { Db } from '../store/store.ts'
import { saveComparison } from '../tasks/comparison.ts'
import { saveHandEdits } from '../tasks/hand-edits.ts'
import { publishNow } from '../tasks/publish.ts'
import { isRuleBroken } from '../tasks/rules.ts'
import { endTask } from './close-task.ts'

interface Choice {
  /** The task. */
  id: string
  instead: boolean
  stopRuns: boolean
}

/** Refuses a choice that cannot be made now. Gives the tasks that it passes over. */
async function check(db: Db, me: PersonPrincipal, { id, instead, stopRuns }: Choice) {
  const { comparison, channelId, driver, pull, change } = await getTask(db, id)
  await channelFor(db, me, 'post', channelId)
  if (!comparison) throw new ProblemError('noSuchComparison', { id })
  const { askerId, entries, chosenId } = comparison
  if (askerId !== me.id) await channelFor(db, me, 'manage', channelId)
  const handleOf = (taskId: string) => entries.find((entry) => entry.taskId === taskId)?.handle ?? ''
  if (chosenId && chosenId !== id && !instead) throw new ProblemError('alreadyChosen', { handle: handleOf(chosenId) })
  if (driver) throw new ProblemError('taskTaken', { name: (await getPerson(db, driver.personId)).name })
  if (pull?.state === 'closed' && !hasUnpushed({ change }))
    throw new ProblemError('chosenPullClosed', { number: pull.number })
  const open = (await openRuns(db)).filter(({ taskId }) => handleOf(taskId))
  if (open.some(({ taskId }) => taskId === id)) throw new ProblemError('chosenAtWork', { handle: handleOf(id) })
  if (open.length > 0 && !stopRuns) throw new ProblemError('confirmStop', { runs: open.length })
  return { comparison, handleOf, others: (await tasksOfRuns(db, entries)).filter((task) => task.id !== id) }
}

/**
 * Publishes what would have gone out had there been no comparison. Only its owner can also have unfinished work and their
 * own edits go. What a commit hook has refused still needs their word for that.
 */
async function publishChosen(hub: Hub, me: PersonPrincipal, id: string): Promise<void> {
  const { db } = hub.store
  const { ownerId, worktree, runId } = await getTask(db, id)
  const isOwner = ownerId === me.id
  if (isOwner && worktree) await saveHandEdits(hub, await getRun(db, runId))
  const task = await getTask(db, id)
  const isFinished = (await runsOfTask(db, id)).at(-1)?.outcome === 'done'
  if (isPublishable(task) && !isRuleBroken(task.problem) && (isOwner || isFinished))
    await publishNow(hub, await getRun(db, task.runId))
}

async function decide(hub: Hub, me: PersonPrincipal, choice: Choice): Promise<void> {
  const { db, write } = hub.store
  const { id, stopRuns } = choice
  const { comparison, handleOf, others } = await check(db, me, choice)
  const { channelId, hostId, change } = await getTask(db, id)
  // A machine that is away refuses the choice before anything has changed.
  if (change) hub.hosts.commands(hostId)
  const isOpen = ({ state }: TaskRecord) => state !== 'done'

  // An earlier choice ends first, so that there are never two pull requests.
  const former = others.find((task) => task.id === comparison.chosenId && isOpen(task))
  if (former?.change?.pullRequest) authorize(me, { to: 'control', ownerId: former.ownerId })
  if (former) await endTask(hub, me, former.id, stopRuns)

  const place = { channelId, threadId: comparison.id }
  await write(async (tx) => {
    const { comparison: now } = await check(tx.db, me, choice)
    if (now.chosenId === id) return
    await saveComparison(tx, { ...now, chosenId: id })
    await updateTask(tx, id, { closed: undefined })
    const { name } = await getPerson(tx.db, me.id)
    await addNotice(tx, place, { code: 'comparisonDecided', params: { name, handle: handleOf(id) } })
  })

  const setAside = ({ id }: TaskRecord) =>
    endTask(hub, me, id, stopRuns).catch((error: unknown) => {
      const [params, detail] = [{ handle: handleOf(id) }, describeProblem(toProblem(error))]
      return write((tx) => addNotice(tx, place, { code: 'alternativeStaysOpen', params, detail }))
    })
  const closing = Promise.all(others.filter((task) => task !== former && isOpen(task)).map(setAside))
  await publishChosen(hub, me, id).finally(() => closing)
}

/** Chooses a task of a comparison. The choice is recorded first, so making it again takes up whatever was left undone. */
export async function decideComparison(hub: Hub, me: PersonPrincipal, choice: Choice): Promise<void> {
  const { comparison } = await getTask(hub.store.db, choice.id)
  await hub.locks(comparison?.id ?? choice.id, () => decide(hub, me, choice))
}
