// A joined machine asks its owner before it leaves the sandbox for a hub. They answer at the desk of the machine's own
// hub. The team's hub gets a copy, which only says what is waited for and where.
import type { Confirmation } from '../../protocol/confirmation-shapes.ts'
import type { Change } from '../../protocol/live.ts'
import { describeProblem, type Problem } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import type { Hub } from '../core/hub.ts'
import { findOpenSession } from '../records/open-sessions.ts'
import {
  type Asker,
  askerOfRun,
  closeRequest,
  listRequests,
  openRequest,
  type RequestRecord,
} from '../records/requests.ts'
import { getRun, type RunRecord, runsOfTask, selectRuns } from '../records/runs.ts'
import type { Db, Tx } from '../store/store.ts'

const SUMMARY_CHARACTERS = 200
/** Stands for the host of this machine that serves the team's hub, and not this one. */
const TEAM_HOST = ''

const nobody = { sessionId: null, runId: null, agentId: null, channelId: null }

const confirmationsOn = async (db: Db, hostId?: string) =>
  (await listRequests(db)).filter((it) => it.kind === 'confirmation' && (hostId ?? it.hostId) === it.hostId)

/** Makes the desk hold exactly these of a host's. */
async function mirror(
  tx: Tx,
  hostId: string,
  all: Confirmation[],
  answerIn: Problem | null,
  askerOf: (confirmation: Confirmation) => Promise<Omit<Asker, 'hostId'>>,
): Promise<void> {
  const onDesk = await confirmationsOn(tx.db, hostId)
  for (const request of onDesk) if (!all.some(({ id }) => id === request.providerId)) await closeRequest(tx, request)
  for (const confirmation of all) {
    const { id: providerId, runId, taskId, sessionId, ...asked } = confirmation
    if (onDesk.some((request) => request.providerId === providerId)) continue
    const summary = oneLine(asked.asks.map(describeProblem).join(' '), SUMMARY_CHARACTERS)
    const asker = { ...(await askerOf(confirmation)), hostId, sessionId: null }
    await openRequest(tx, asker, { ...asked, kind: 'confirmation', summary, answerIn, providerId })
  }
}

/** The run under which a confirmation is shown. A machine can name only its own. */
async function runOf(db: Db, hostId: string, { runId, taskId, sessionId }: Confirmation) {
  const id = runId ?? (sessionId && (await findOpenSession(db, sessionId))?.runId)
  const runs = id ? await selectRuns(db, (query) => query.where('id', '=', id)) : await runsOfTask(db, taskId ?? '')
  return runs.findLast((run) => run.hostId === hostId && run.step !== 'queued')
}

/** Shows this hub's people what one of its machines waits for. */
export async function showConfirmations(hub: Hub, hostId: string, all: Confirmation[]): Promise<void> {
  const { name, ownerId } = hub.hosts.get(hostId)
  const stopped: string[] = []
  await hub.store.write((tx) =>
    mirror(tx, hostId, all, { code: 'confirmOnMachine', params: { name } }, async (confirmation) => {
      const run = await runOf(tx.db, hostId, confirmation)
      if (confirmation.runId && run?.stop) stopped.push(confirmation.id)
      return run ? askerOfRun(run) : { ...nobody, name, ownerId }
    }),
  )
  for (const id of stopped) await hub.hosts.commands(hostId).withdraw({ id })
}

/** Takes back what waits on a machine. Its confirmation leaves both desks when the machine says so. */
export const withdrawConfirmation = ({ hosts }: Hub, { hostId, providerId }: RequestRecord): Promise<void> =>
  hosts.commands(hostId).withdraw({ id: providerId ?? '' })

/** Nobody is left to confirm the start of a run that was stopped, or a step for work that a new run goes on with. */
async function withdrawOutdated(hub: Hub, run: Pick<RunRecord, 'id' | 'taskId'>, isStopped: boolean): Promise<void> {
  for (const request of await confirmationsOn(hub.store.db)) {
    if (!request.runId || (request.runId === run.id && !isStopped)) continue
    if ((await getRun(hub.store.db, request.runId)).taskId === run.taskId) await withdrawConfirmation(hub, request)
  }
}

/** Waits for a command of this run's, or until its machine has begun to wait for its owner. The command goes on. */
export async function unlessConfirming(hub: Hub, runId: string | null, command: Promise<unknown>): Promise<void> {
  const isOurs = (it: Change) =>
    it.type === 'request' && it.request.kind === 'confirmation' && it.request.runId === runId
  let unsubscribe = () => {}
  const confirming = new Promise<void>((resolve) => {
    unsubscribe = hub.feed.subscribe(({ changes }) => changes.some(isOurs) && resolve())
  })
  await Promise.race([command, confirming]).finally(unsubscribe)
}

/** Keeps at the owner's desk what this machine asks them for its team's hub, and takes back what is outdated. */
export function watchConfirmations(hub: Hub, ownerId: string) {
  hub.team.onConfirmations((name, all) => {
    const asker = async () => ({ ...nobody, name, ownerId })
    return hub.store.write((tx) => mirror(tx, TEAM_HOST, all, null, asker)).catch(hub.log)
  })
  const close = hub.feed.subscribe(({ changes }) => {
    for (const change of changes) {
      if (change.type === 'run' && change.run.step === 'preparing')
        withdrawOutdated(hub, change.run, change.run.stopping).catch(hub.log)
    }
  })
  return { close }
}
