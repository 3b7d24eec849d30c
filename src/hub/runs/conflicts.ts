// An agent is told what its work conflicts with: as its run begins, and while it works.
import { collisionsOf } from '../../protocol/collisions.ts'
import { steersInTurn } from '../../protocol/steering.ts'
import { may } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { principalOfRun } from '../records/agents.ts'
import { getChannel } from '../records/channels.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import { addEntries } from '../records/transcripts.ts'
import { type Db, newId } from '../store/store.ts'
import { dataLine, untrustedBlock } from './context.ts'

const TASKS_NAMED = 10

const ADVICE =
  'Thorp tried these merges with git, and they conflict. Go on with what you were asked. Avoid a conflict where that costs nothing, do not take over another task’s work, and name in your reply any conflict that is left.'

/**
 * The conflicts that a run has not been told of, each with a key for every file. Only tasks that it may read are named.
 */
async function newsFor(hub: Hub, db: Db, run: RunRecord) {
  const { base, others } = collisionsOf(hub.collisions.list(), run.taskId)
  const keysOf = ({ id, files }: { id: string; files: string[] }) => [id, ...files.map((file) => `${id} ${file}`)]
  const isNew = (collision: Parameters<typeof keysOf>[0]) =>
    keysOf(collision).some((key) => !run.toldConflicts?.includes(key))
  const news =
    base && isNew(base) ? [{ keys: keysOf(base), line: dataLine({ with: 'the base branch', files: base.files }) }] : []
  for (const collision of others.filter(isNew)) {
    const { title, handle, change, channelId } = await getTask(db, collision.otherId)
    if (!may(await principalOfRun(db, run), { to: 'read', channel: await getChannel(db, channelId) })) continue
    const task = { with: 'another open task', title, agent: handle, branch: change?.branch }
    news.push({ keys: keysOf(collision), line: dataLine({ ...task, files: collision.files }) })
  }
  return news
}

/** What to tell a run that is `ready` for it, or '' if there is nothing. It then counts as told, and is in the transcript. */
export async function takeConflictNews(hub: Hub, id: string, ready: (run: RunRecord) => boolean): Promise<string> {
  if (hub.collisions.list().length === 0) return ''
  return hub.store.write(async (tx) => {
    const run = await getRun(tx.db, id)
    const news = ready(run) ? await newsFor(hub, tx.db, run) : []
    if (news.length === 0) return ''
    const lines = news.slice(0, TASKS_NAMED).map(({ line }) => line)
    const text = ['# Conflicts', untrustedBlock('What your work conflicts with.', lines), ADVICE].join('\n')
    await updateRun(tx, id, {
      toldConflicts: [...new Set([...(run.toldConflicts ?? []), ...news.flatMap(({ keys }) => keys)])],
      entryCount: run.entryCount + (await addEntries(tx, id, tx.now, [{ type: 'prompt', text }])),
    })
    return text
  })
}

/** During a tool call, the note arrives with the tool's result. At any other time it might start a new turn. */
const isInTool = ({ step, turn, replyId, stop, session }: RunRecord) =>
  step === 'working' &&
  turn === 'working' &&
  !replyId &&
  !stop &&
  session?.tools.some(({ name, subagentId }) => !subagentId && name !== 'channel_post') === true

/** Tells a working run's agent of new conflicts, until the returned function is called. No reply waits for that. */
export function tellConflicts(hub: Hub, { id, taskId, hostId, provider }: RunRecord, sessionId: string): () => void {
  let notes = Promise.resolve()
  async function tell(): Promise<void> {
    const text = await takeConflictNews(hub, id, isInTool)
    const key = `${id}/${newId('conflicts')}`
    if (text) await hub.hosts.commands(hostId).send({ sessionId, key, text, steers: true })
  }
  let toolCount = 0
  return hub.feed.subscribe(({ changes }) => {
    for (const change of changes) {
      const isNews = change.type === 'collision' && change.collision.taskIds.includes(taskId)
      const count = (change.type === 'run' && change.run.id === id && change.run.session?.toolCount) || toolCount
      if (steersInTurn(provider) && (isNews || count !== toolCount)) notes = notes.then(tell).catch(hub.log)
      toolCount = count
    }
  })
}
