import { cut } from '../../protocol/text.ts'
import { getMessage } from '../records/messages.ts'
import { type RunRecord, runsOfTask } from '../records/runs.ts'
import type { TaskRecord } from '../records/tasks.ts'
import type { Db } from '../store/store.ts'
import { handBackOf } from './rules.ts'

/** Forges refuse a body of about twice this. */
const BODY_CHARACTERS = 30_000

/** A change keeps its first title, unless a commit hook rejected the work before its pull request was opened. */
export function titleOf({ title, problem, change }: TaskRecord, run: RunRecord): string | null {
  return problem?.code === 'hookRefused' && !change?.pullRequest ? (run.title ?? title) : (title ?? run.title)
}

/**
 * The newest description that an agent wrote for the change, or else the last reply that is not just about rejected
 * work.
 */
async function summaryOf(db: Db, run: RunRecord): Promise<string | undefined> {
  const earlier = (await runsOfTask(db, run.taskId)).filter(({ seq }) => seq < run.seq)
  const unproposed = earlier.slice(earlier.findLastIndex(({ publication }) => publication?.pullRequest) + 1)
  const runs = [run, ...unproposed.toReversed()]
  const written = runs.find(({ body }) => body)?.body
  if (written) return written
  for (const { channelId, mentionId, replyId } of runs) {
    if (handBackOf(await getMessage(db, channelId, mentionId))) continue
    const reply = replyId ? await getMessage(db, channelId, replyId) : undefined
    return reply?.kind === 'agent' ? reply.text : undefined
  }
}

/** A pull request's text. The conversation stays in Thorp, since a forge may have other readers. */
export async function bodyOf(
  db: Db,
  { issues = [], check }: TaskRecord,
  run: RunRecord,
  fails: boolean,
): Promise<string> {
  const summary = await summaryOf(db, run)
  const references = issues.length > 0 ? `Refs ${issues.map((number) => `#${number}`).join(', ')}. ` : ''
  const where = check?.baseFails ? ', and also without this change' : ''
  const mark = fails ? `**The check failed** on ${check?.commit}${where}. ` : ''
  const signature = `${mark}${references}Made by the agent \`${run.handle}\` in Thorp.`
  return summary ? `${cut(summary, BODY_CHARACTERS).kept}\n\n---\n${signature}` : signature
}
