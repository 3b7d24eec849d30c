import type { Comparison } from '../../protocol/api/comparisons.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import { decideComparison } from '../actions/decide-comparison.ts'
import { channelFor } from '../records/channels.ts'
import { getMessage, messagesOfRuns } from '../records/messages.ts'
import { runsOfTask, toRun } from '../records/runs.ts'
import { getTask, toTask } from '../records/tasks.ts'
import type { Db } from '../store/store.ts'
import { comparedTaskOf } from '../tasks/comparison.ts'
import { spendOfTasks } from '../usage/report.ts'
import { api } from './api.ts'

async function comparisonFor(db: Db, me: PersonPrincipal, id: string): Promise<Comparison> {
  const named = id.startsWith('task_') ? await getTask(db, id) : await comparedTaskOf(db, id)
  const channel = named && (await channelFor(db, me, 'read', named.channelId))
  if (!channel || !named.comparison) throw new ProblemError('noSuchComparison', { id })
  const { id: requestId, entries, chosenId } = named.comparison
  const spent = await spendOfTasks(
    db,
    [channel],
    entries.map(({ taskId }) => taskId),
  )
  async function read({ handle, taskId }: (typeof entries)[number]) {
    const runs = await runsOfTask(db, taskId)
    const replies = (await messagesOfRuns(db, runs)).filter(({ id }) => runs.some(({ replyId }) => replyId === id))
    return {
      handle,
      task: toTask(await getTask(db, taskId)),
      runs: runs.map(toRun),
      replies,
      spend: spent[taskId] ?? null,
    }
  }
  const request = await getMessage(db, channel.id, requestId)
  return { id: requestId, request, chosenId, entries: await Promise.all(entries.map(read)) }
}

export const comparisons = {
  get: api.comparisons.get.handler(({ input, context: { hub, me } }) => comparisonFor(hub.store.db, me, input.id)),

  choose: api.comparisons.choose.handler(async ({ input, context: { hub, me } }) => {
    await decideComparison(hub, me, input)
    return comparisonFor(hub.store.db, me, input.id)
  }),
}
