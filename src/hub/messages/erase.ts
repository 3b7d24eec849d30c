import type { Message } from '../../protocol/model.ts'
import { termsOf } from '../../protocol/words.ts'
import { DELETED_TEXT, getMessage, messagesOfRuns, toMessage, updateMessage } from '../records/messages.ts'
import { withoutQuotes } from '../records/quoted-messages.ts'
import { excerptOf, getRun, type RunRecord, selectRuns, updateRun } from '../records/runs.ts'
import { changeSession } from '../records/sessions.ts'
import { type Kept, rewriteEntries } from '../records/transcripts.ts'
import type { Tx } from '../store/store.ts'
import { findWords, type Indexed } from '../store/word-index.ts'

// Copies are found by the message's id and never by its text, which may have been edited since, or be one common word.

const naming = ({ db }: Tx, table: Indexed, id: string) =>
  findWords(db, table, termsOf(`"${id}"`), Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)

/** Wherever an agent was shown the message: with a mention, by a tool, or in a search result that was posted. */
async function eraseQuotes(tx: Tx, { id, channelId }: Message): Promise<void> {
  const { db } = tx
  const prompts = await db
    .selectFrom('runs')
    .innerJoin('prompts', 'prompts.runId', 'runs.id')
    .select(['runId', 'context'])
    .where('channelId', '=', channelId)
    .where('context', 'like', `%${id}%`)
    .execute()
  for (const { runId, context } of prompts) {
    await db
      .updateTable('prompts')
      .set({ context: withoutQuotes(context, [id]) })
      .where('runId', '=', runId)
      .execute()
  }

  const quoting = await selectRuns(db, (query) =>
    query.where('channelId', '=', channelId).where('data', 'like', `%${id}%`),
  )
  for (const run of quoting) {
    if (run.material?.includes(id)) await updateRun(tx, run.id, { material: withoutQuotes(run.material, [id]) })
  }

  await rewriteEntries(tx, { seqs: await naming(tx, 'entries', id) }, (event) =>
    event.type === 'tool-ended' && event.output ? { ...event, output: withoutQuotes(event.output, [id]) } : event,
  )

  const posts = db.selectFrom('messages').selectAll().where('kind', '=', 'agent')
  for (const post of await posts.where('seq', 'in', await naming(tx, 'messages', id)).execute()) {
    const text = withoutQuotes(post.text, [id])
    if (text !== post.text) await eraseQuotes(tx, await updateMessage(tx, toMessage(post), { text }))
  }
}

/** The text that a call of channel_post gave, unless its input was cut short. */
function postedText(input = ''): string | undefined {
  try {
    return JSON.parse(input).text.trim()
  } catch {
    return undefined
  }
}

/** An agent's post is in its own transcript too: as the call that posted it, or as its closing words. */
async function erasePost(tx: Tx, { id }: Message, run: RunRecord): Promise<void> {
  const left = (await messagesOfRuns(tx.db, [run]))
    .filter(({ kind, runId, deletedAt }) => kind === 'agent' && runId === run.id && !deletedAt)
    .map(({ text }) => text.trim())
  const closingText = run.replyId === id ? run.closingText : null
  await rewriteEntries(tx, { runId: run.id }, (event): Kept => {
    if (event.type === 'text' && event.text.trim() === closingText) return { ...event, text: DELETED_TEXT }
    if (event.type !== 'tool-started' || !event.tool.name.endsWith('channel_post')) return event
    if (left.includes(postedText(event.input) ?? '')) return event
    return { type: event.type, tool: { ...event.tool, summary: '' } }
  })
  if (closingText) await updateRun(tx, run.id, { closingText: null })

  const lastWords = excerptOf(left.at(-1) ?? '')
  await changeSession(tx, run.sessionId, (buddy) => (buddy.run?.id === run.id ? { lastWords } : {}))
}

/**
 * A plan became a message only when it was approved, so nothing before that has the message's id. It is in what the
 * agent said, in the file that it wrote, and in the approval and its result.
 */
export async function erasePlan(tx: Tx, { id, runId, text }: Message): Promise<void> {
  if (!runId || (await getRun(tx.db, runId)).planId !== id) return
  const opening = text.trim().slice(0, 200)
  const hasPlan = (words = '') => words.includes(opening) || words.includes(JSON.stringify(opening).slice(1, -1))
  await rewriteEntries(tx, { runId }, (event): Kept => {
    if (event.type === 'text' && hasPlan(event.text)) return { ...event, text: DELETED_TEXT }
    if (event.type === 'tool-ended' && hasPlan(event.output)) return { ...event, output: DELETED_TEXT }
    if (event.type === 'tool-started' && hasPlan(event.input))
      return { type: event.type, tool: { ...event.tool, summary: '' } }
    if (event.type === 'request-opened' && event.request.kind === 'plan' && hasPlan(event.request.plan))
      return { ...event, request: { ...event.request, summary: DELETED_TEXT, plan: DELETED_TEXT } }
    const isTitle = event.type === 'answered' && opening.includes(event.summary.replace(/…$/, ''))
    return isTitle ? { ...event, summary: DELETED_TEXT } : event
  })
}

/** Takes a deleted message's text out of all that the hub has recorded of runs. */
export async function eraseCopies(tx: Tx, message: Message): Promise<void> {
  await tx.db
    .updateTable('prompts')
    .set({ request: DELETED_TEXT })
    .where('runId', 'in', tx.db.selectFrom('runs').select('id').where('mentionId', '=', message.id))
    .execute()
  await eraseQuotes(tx, message)
  if (message.kind === 'agent' && message.runId) await erasePost(tx, message, await getRun(tx.db, message.runId))
}

/** Erases the copies of the deleted messages that a migration has listed. */
export async function finishErasures(tx: Tx): Promise<void> {
  for (const { messageId } of await tx.db.deleteFrom('erasures').returning('messageId').execute()) {
    await eraseCopies(tx, await getMessage(tx.db, null, messageId))
  }
}
