import { limits } from '../../protocol/limits.ts'
import type { Attachment, Message } from '../../protocol/model.ts'
import { messagesOfRuns, toMessage } from '../records/messages.ts'
import { type RunRecord, runsOfTask } from '../records/runs.ts'
import type { Db } from '../store/store.ts'

/** The latest mentions and replies of a task before this run, oldest first. */
export async function historyBefore(db: Db, run: RunRecord): Promise<Message[]> {
  const earlier = (await runsOfTask(db, run.taskId)).filter(({ seq }) => seq < run.seq)
  return (await messagesOfRuns(db, earlier)).filter(({ progress }) => !progress).slice(-limits.historyMessages)
}

/** The messages in a task's threads that have attachments, oldest first. */
export async function messagesWithFiles(db: Db, taskId: string): Promise<Message[]> {
  const roots = [...new Set((await runsOfTask(db, taskId)).map(({ threadId, mentionId }) => threadId ?? mentionId))]
  const rows = await db
    .selectFrom('messages')
    .selectAll()
    .where((eb) => eb.or([eb('id', 'in', roots), eb('threadId', 'in', roots)]))
    .where('attachments', '!=', '[]')
    .orderBy('seq')
    .execute()
  return rows.map(toMessage)
}

/** The files that a mention's agent can open: that message's, the earliest in the task's threads, and the latest. */
export async function filesFor(db: Db, { taskId, mentionId }: RunRecord): Promise<Attachment[]> {
  const all = await messagesWithFiles(db, taskId)
  return all
    .filter(({ id }, index) => id === mentionId || index === 0 || index >= all.length - limits.historyMessages)
    .flatMap(({ attachments }) => attachments)
}

/** Where the host has put each of them, by its id. */
export type Paths = Map<string, string | undefined>

export const pathsOf = (attachments: Attachment[], files: string[]): Paths =>
  new Map(attachments.map(({ id }, index) => [id, files[index]]))

export const pathsIn = ({ attachments }: Message, paths: Paths): string[] =>
  attachments.flatMap(({ id }) => paths.get(id) ?? [])
