import { checkOf } from '../../protocol/check.ts'
import { describeProblem, type Problem, toProblem } from '../../protocol/problem.ts'
import { hasUnpushed } from '../../protocol/task.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { addNotice } from '../records/messages.ts'
import { findPull, pullId } from '../records/pulls.ts'
import { getTask, hasOpenChange, updateTask } from '../records/tasks.ts'

function asRefusal(number: number, problem: Problem): Problem {
  return problem.code === 'draftRefused'
    ? problem
    : { code: 'draftRefused', params: { number }, detail: describeProblem(problem) }
}

/**
 * Makes a draft of a pull request whose commit has failed its check for good. That happens once for each commit, so a
 * person can mark it ready all the same. One that the task only continues is somebody else's to mark.
 */
export async function draftIfFailing(hub: Hub, { taskId, hostId }: { taskId: string; hostId: string }): Promise<void> {
  const task = await getTask(hub.store.db, taskId)
  const { change, check, channelId, threadId } = task
  const fails = task.hostId === hostId && checkOf(task) === 'failed' && !check?.sentBack && !hasUnpushed(task)
  if (!fails || !change?.pullRequest || !hasOpenChange(task) || task.start?.from || task.drafted === change.saved)
    return
  const { pullRequest, saved } = change
  const { number } = pullRequest
  const refusal = await hub.hosts
    .commands(hostId)
    .markDraft({ taskId, number })
    .catch((error: unknown) => (isOffline(error) ? Promise.reject(error) : asRefusal(number, toProblem(error))))
  await hub.store.write(async (tx) => {
    await updateTask(tx, taskId, { drafted: saved })
    if (refusal) await addNotice(tx, { channelId, threadId, progress: true }, refusal)
    const pull = await findPull(tx.db, pullId(taskId, pullRequest))
    if (pull) tx.afterCommit(() => hub.followPull(pull))
  })
}
