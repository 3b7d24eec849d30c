import type { Found } from '../../protocol/branch-shapes.ts'
import type { Workspace } from '../../protocol/git.ts'
import type { Agent, Channel, Message } from '../../protocol/model.ts'
import type { Given } from '../../protocol/reports.ts'
import { listAgents } from '../records/agents.ts'
import { DELETED_TEXT, getMessage } from '../records/messages.ts'
import { knowing, type OpenSession, saveOpenSession, versionOf } from '../records/open-sessions.ts'
import type { RunRecord } from '../records/runs.ts'
import { isForeign } from '../records/sessions.ts'
import { type ConversationRecord, getTask } from '../records/tasks.ts'
import { recordRunSession } from '../sessions/run-summary.ts'
import type { Db, Tx } from '../store/store.ts'
import { contextBlock, contextMessages, dataLine } from './context.ts'
import { conventionLines } from './conventions.ts'
import { PLAN_FIRST } from './plan-mode.ts'
import { historyBefore, messagesWithFiles, type Paths, pathsIn } from './task-messages.ts'
import { takesWakes } from './wakes.ts'

const SCHEDULED =
  'A schedule posts this message again and again. If there is nothing to do this time, change nothing and say so.'

interface Mention {
  run: RunRecord
  channel: Channel
  mention: Message
  paths: Paths
}

interface Material extends Mention {
  brief: string
  workspace: Workspace
  /** The branch or pull request that its task continues. */
  existing?: Found
  /** A block with the issues that the mention links to. */
  issues?: string
  memory: Agent['memory']
  /** The conversation that it goes on in. */
  resumed?: ConversationRecord
}

/** What a session is told along with a mention, oldest first: all that it does not know yet. */
async function newsFor(db: Db, session: OpenSession, { run, mention, paths }: Mention, history: Message[] = []) {
  const known = new Set(session.known)
  const first = await getMessage(db, run.channelId, (await getTask(db, run.taskId)).mentionId)
  // A message that was too old to be sent with the first request is not sent as new later.
  const isStale = ({ seq, editedAt }: Message) => !run.resident && known.size > 0 && seq < first.seq && !editedAt
  const knows = (message: Message) => known.has(versionOf(message))
  const recent = await contextMessages(db, mention, (message) => knows(message) || isStale(message))
  const withFiles = (await messagesWithFiles(db, run.taskId)).filter((message) => pathsIn(message, paths).length > 0)
  const ofTask = [first, ...history, ...withFiles].filter((it) => it.id !== mention.id && !it.deletedAt && !knows(it))
  const messages = [...new Map([...ofTask, ...recent].map((message) => [message.id, message])).values()]
  return { first, messages: messages.sort((a, b) => a.seq - b.seq) }
}

function wordsOf({ mention, paths }: Mention, when = ''): string[] {
  const files = pathsIn(mention, paths)
  return [
    ...(files.length > 0 ? [`Its attachments, which are not committed, are the files ${dataLine(files)}.`] : []),
    `${mention.kind === 'agent' ? 'The agent ' : ''}${dataLine(mention.author)} wrote this to you${when}, in message ${mention.id}:`,
    '',
    mention.text,
  ]
}

function requestText(material: Material, first: Message | undefined, peers: string[]): string {
  const { branch, baseBranch, continued, cwd, conventions } = material.workspace
  const { existing } = material
  const earlier = existing
    ? `which continues ${dataLine(existing.pullRequest?.url ?? existing.branch)}, meant for ${dataLine(baseBranch)}`
    : 'which holds earlier work for this conversation'
  const history = continued ? earlier : `new from ${dataLine(baseBranch)}`
  const hasMoved = material.resumed && material.resumed.cwd !== cwd
  return [
    '# The mention',
    `You are on branch ${dataLine(branch)}, ${history}.`,
    ...(hasMoved ? [`You now work in ${dataLine(cwd)}. Use that folder in place of the one in earlier paths.`] : []),
    ...(first ? [`This task began with message ${first.id}, above.`] : []),
    ...(conventions && !material.resumed ? conventionLines(conventions) : []),
    ...(material.mention.scheduleId ? [SCHEDULED] : []),
    ...(material.run.planning ? [PLAN_FIRST] : []),
    ...(peers.length > 0 ? [`The agents that you can wake with to are ${dataLine(peers)}.`] : []),
    ...wordsOf(material),
  ].join('\n')
}

const insertPrompt = ({ db }: Tx, runId: string, given: Given) =>
  db
    .insertInto('prompts')
    .values({ runId, ...given })
    .execute()

/** Records what the session is to be given for its run, and that it knows those messages from now on. */
export async function recordPrompt(tx: Tx, session: OpenSession, material: Material): Promise<void> {
  const { run, brief, channel, mention, paths } = material
  const { deletedAt } = await getMessage(tx.db, channel.id, mention.id)
  if (await isForeign(tx.db, session.id, run.hostId)) throw new Error('The host named a session of another machine.')
  const history = material.memory === 'thread' ? await historyBefore(tx.db, run) : []
  const { first, messages } = await newsFor(tx.db, session, material, history)
  const peers = (await listAgents(tx.db, channel.id))
    .filter((other) => other.id !== run.agentId && takesWakes(channel, other))
    .map(({ handle }) => handle)
  const context = [contextBlock(channel, messages, { paths, whole: first.id }), run.material, material.issues]
    .filter(Boolean)
    .join('\n\n')
  const toldFirst = messages.find(({ id }) => id === first.id)
  // The mention may have been deleted while the worktree was made.
  const request = deletedAt ? DELETED_TEXT : requestText(material, toldFirst, peers)
  await insertPrompt(tx, run.id, { brief, context, request })
  await recordRunSession(tx, knowing(session, [...messages, mention]), { ...run, branch: material.workspace.branch })
}

/** The same for a mention that goes into the turn under way. */
export async function recordSteeringPrompt(tx: Tx, session: OpenSession, material: Mention): Promise<void> {
  const { run, channel, mention, paths } = material
  const { messages } = await newsFor(tx.db, session, material)
  const context = messages.length > 0 ? contextBlock(channel, messages, { paths }) : ''
  const request = [
    '# Another mention',
    'Take it into account before you go on. Your one reply answers it and the earlier mentions together.',
    ...wordsOf(material, ' while you were working'),
  ].join('\n')
  await insertPrompt(tx, run.id, { brief: '', context, request })
  await saveOpenSession(tx, session, [...messages, mention])
}

export const findPrompt = (db: Db, runId: string): Promise<Given | undefined> =>
  db.selectFrom('prompts').select(['brief', 'context', 'request']).where('runId', '=', runId).executeTakeFirst()

/** For a run that will get a new prompt. */
export const deletePrompt = ({ db }: Tx, runId: string) => db.deleteFrom('prompts').where('runId', '=', runId).execute()
