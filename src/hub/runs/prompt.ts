import type { Workspace } from '../../protocol/git.ts'
import type { Channel, Message } from '../../protocol/model.ts'
import type { Given } from '../../protocol/reports.ts'
import { listAgents } from '../records/agents.ts'
import { DELETED_TEXT, getMessage } from '../records/messages.ts'
import { knowing, type OpenSession, versionOf } from '../records/open-sessions.ts'
import type { RunRecord } from '../records/runs.ts'
import { isForeign } from '../records/sessions.ts'
import { recordRunSession } from '../sessions/run-summary.ts'
import type { Db, Tx } from '../store/store.ts'
import { contextBlock, contextMessages, dataLine } from './context.ts'
import { takesWakes } from './wakes.ts'

interface Material {
  run: RunRecord
  brief: string
  channel: Channel
  mention: Message
  workspace: Workspace
  /** Where the mention's attachments lie. */
  files: string[]
}

function requestText(
  { mention, files, workspace: { branch, baseBranch, continued } }: Material,
  peers: string[],
): string {
  const history = continued ? 'which holds earlier work for this conversation' : `new from ${dataLine(baseBranch)}`
  return [
    '# The mention',
    `You are on branch ${dataLine(branch)}, ${history}.`,
    ...(files.length > 0 ? [`Its attachments, which are not committed, are the files ${dataLine(files)}.`] : []),
    ...(peers.length > 0 ? [`The agents that you can wake with to are ${dataLine(peers)}.`] : []),
    `${mention.kind === 'agent' ? 'The agent ' : ''}${dataLine(mention.author)} wrote this to you, in message ${mention.id}:`,
    '',
    mention.text,
  ].join('\n')
}

/** Records what the session is to be given for its run, and that it knows those messages from now on. */
export async function recordPrompt(tx: Tx, session: OpenSession, material: Material): Promise<void> {
  const { run, brief, channel, mention } = material
  const { deletedAt } = await getMessage(tx.db, channel.id, mention.id)
  if (await isForeign(tx.db, session.id, run.hostId)) throw new Error('The host named a session of another machine.')
  const known = new Set(session.known)
  const messages = await contextMessages(tx.db, mention, (message) => known.has(versionOf(message)))
  const peers = (await listAgents(tx.db, channel.id)).filter(
    (other) => other.id !== run.agentId && takesWakes(channel, other),
  )
  const context = [contextBlock(channel, messages), run.material].filter(Boolean).join('\n\n')
  const given = {
    brief,
    context,
    // The mention may have been deleted while the worktree was made.
    request: deletedAt
      ? DELETED_TEXT
      : requestText(
          material,
          peers.map(({ handle }) => handle),
        ),
  }
  await tx.db
    .insertInto('prompts')
    .values({ runId: session.runId, ...given })
    .execute()
  await recordRunSession(tx, knowing(session, [...messages, mention]), { ...run, branch: material.workspace.branch })
}

export const findPrompt = (db: Db, runId: string): Promise<Given | undefined> =>
  db.selectFrom('prompts').select(['brief', 'context', 'request']).where('runId', '=', runId).executeTakeFirst()
