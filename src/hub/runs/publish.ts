import type { Publication } from '../../protocol/git.ts'
import { toProblem } from '../../protocol/problem.ts'
import { cut } from '../../protocol/text.ts'
import { getChannel } from '../channels/channels.ts'
import { askerOfRun, closeRequest, listRequests, openRequest } from '../desk/requests.ts'
import { isOffline } from '../hosts/hosts.ts'
import type { Hub } from '../hub.ts'
import { getMessage } from '../messages/messages.ts'
import type { Tx } from '../store/store.ts'
import { getRun, type RunRecord, updateRun } from './records.ts'

/** Forges refuse a body of about twice this. */
const BODY_CHARACTERS = 30_000

/** The agent's reply. The conversation around it stays in Thorp, since a forge may have other readers. */
async function bodyOf({ store }: Hub, run: RunRecord): Promise<string> {
  const reply = run.replyId ? await getMessage(store.db, run.channelId, run.replyId) : undefined
  const summary = reply?.kind === 'agent' ? `${cut(reply.text, BODY_CHARACTERS).kept}\n\n---\n` : ''
  return `${summary}Made by the agent \`${run.handle}\` in Thorp.`
}

/** Has the host push a saved run and open its pull request. Whatever goes wrong there becomes part of the result. */
export async function push(hub: Hub, run: RunRecord, saved: Publication, released?: string): Promise<Publication> {
  if ((await getChannel(hub.store.db, run.channelId)).keepLocal) {
    return { ...saved, state: saved.state === 'held' ? 'local' : saved.state, problem: { code: 'keptLocal' } }
  }
  try {
    const order = { runId: run.id, title: run.title ?? '', body: await bodyOf(hub, run), ...(released && { released }) }
    return await hub.hosts.commands(run.hostId).publish(order)
  } catch (error) {
    if (isOffline(error)) throw error
    return { ...saved, problem: toProblem(error) }
  }
}

/** Records how far a change got. A held push goes to the desk, where it replaces an earlier one of its branch. */
export async function recordPublication(tx: Tx, id: string, publication: Publication): Promise<RunRecord> {
  const { state, branch, commit, findings } = publication
  const { taskId, seq } = await getRun(tx.db, id)
  for (const request of await listRequests(tx.db)) {
    if (request.kind !== 'push' || !request.runId || state === 'none') continue
    const earlier = await getRun(tx.db, request.runId)
    // Its own request goes whatever the branch, as a push takes another name when its own is no longer free.
    if (earlier.id === id) await closeRequest(tx, request)
    if (earlier.seq >= seq || earlier.taskId !== taskId || request.branch !== branch || !earlier.publication) continue
    await closeRequest(tx, request)
    const problem = { code: 'pushSuperseded' } as const
    await updateRun(tx, earlier.id, { publication: { ...earlier.publication, state: 'local', problem } })
  }
  const run = await updateRun(tx, id, { publication, branch })
  if (state === 'held' && branch && commit) {
    await openRequest(tx, askerOfRun(run), { summary: `git push ${branch}`, kind: 'push', branch, commit, findings })
  }
  return run
}
