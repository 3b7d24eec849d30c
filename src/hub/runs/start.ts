// What a run's forge and remote are asked before it is prepared.
import { linksIn } from '../../protocol/branches.ts'
import type { Channel, Message } from '../../protocol/model.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { OUTSIDER } from '../agents/bounds.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { sourceOf } from '../records/channels.ts'
import { type RunRecord, updateRun } from '../records/runs.ts'
import { getTask, updateTask } from '../records/tasks.ts'
import { dataLine, untrustedBlock } from './context.ts'

const MAX_ISSUES = 3

/**
 * Finds the branch that the run's task continues. A stranger's branch can hold instructions for the agent, so its runs
 * count as started by an outsider.
 */
export async function findStart(hub: Hub, run: RunRecord, channel: Channel) {
  const { start } = await getTask(hub.store.db, run.taskId)
  if (!start?.from) return { run, start }
  const order = { source: sourceOf(channel, run.ownerId), from: start.from }
  const found = start.found ?? (await hub.hosts.commands(run.hostId).findExisting(order))
  return hub.store.write(async (tx) => {
    await updateTask(tx, run.taskId, { start: { ...start, found } })
    const askedBy = [...new Set([...run.askedBy, ...(found.isStrangers ? [OUTSIDER] : [])])]
    return { run: await updateRun(tx, run.id, { askedBy }), start: { ...start, found } }
  })
}

/** The repository's issues that a person's mention links to, as untrusted data. The task's pull request refers to them. */
export async function readIssues(hub: Hub, run: RunRecord, channel: Channel, mention: Message) {
  const links = mention.kind === 'person' ? linksIn(mention.text, 'issue').slice(0, MAX_ISSUES) : []
  const source = sourceOf(channel, run.ownerId)
  const [lines, numbers]: [string[], number[]] = [[], []]
  let warning: Problem | undefined
  for (const { url } of links) {
    try {
      const issue = await hub.hosts.commands(run.hostId).readIssue({ source, url })
      if (!issue) continue
      const { number, comments, ...rest } = issue
      numbers.push(number)
      lines.push(
        dataLine({ issue: number, url, ...rest }),
        ...comments.map(({ author, text }) => dataLine({ commentBy: author, text })),
      )
    } catch (error) {
      if (isOffline(error)) throw error
      warning = { code: 'issueUnread', params: { link: url }, detail: toProblem(error).detail }
    }
  }
  if (numbers.length === 0) return { warning }
  await hub.store.write(async (tx) => {
    const { issues = [] } = await getTask(tx.db, run.taskId)
    await updateTask(tx, run.taskId, { issues: [...new Set([...issues, ...numbers])] })
  })
  return {
    warning,
    text: untrustedBlock('The issues that the mention links to, each with its latest comments.', lines),
  }
}
