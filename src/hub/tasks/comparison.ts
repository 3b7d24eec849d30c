import type { Agent, Message } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { selectTasks, type TaskRecord, updateTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'

type Comparison = NonNullable<TaskRecord['comparison']>

export function checkComparable(agents: Agent[], { thread, from }: { thread?: string; from?: string }): void {
  if (thread || from) throw new ProblemError('compareNeedsNewTasks')
  if (agents.length < 2) throw new ProblemError('compareNeedsAgents')
}

/** The first task of the comparison that a message began, if it began one. */
export async function comparedTaskOf(db: Db, messageId: string): Promise<TaskRecord | undefined> {
  const woken = db.selectFrom('runs').select('taskId').where('mentionId', '=', messageId)
  const tasks = await selectTasks(db, (query) => query.where('id', 'in', woken))
  return tasks.find(({ comparison }) => comparison?.id === messageId)
}

/** The comparison that a message's tasks belong to. With `begins`, there is a new one if it has none. */
export async function comparisonOf(db: Db, { id, authorId }: Message, begins = false): Promise<Comparison | undefined> {
  const known = (await comparedTaskOf(db, id))?.comparison
  return known ?? (begins ? { id, askerId: authorId ?? '', entries: [], chosenId: null } : undefined)
}

/** Each of a comparison's tasks holds all of it. */
export async function saveComparison(tx: Tx, comparison: Comparison): Promise<void> {
  for (const { taskId } of comparison.entries) await updateTask(tx, taskId, { comparison })
}
