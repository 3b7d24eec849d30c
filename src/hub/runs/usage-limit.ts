// A run that has met a usage limit can go on at the reset, or at once with another agent.
import { goesOnFrom, isAtLimit } from '../../protocol/allowance.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { hasUnpushed } from '../../protocol/task.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { openFailure } from '../desk/mirror.ts'
import { getAgent } from '../records/agents.ts'
import { channelFor, getChannel } from '../records/channels.ts'
import { addNotice, getMessage } from '../records/messages.ts'
import { principalOfPerson } from '../records/people.ts'
import { askerOfRun, listRequests } from '../records/requests.ts'
import { getRun, type RunRecord, runFor, runsOfTask, updateRun } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import type { Db, Tx } from '../store/store.ts'
import { accountOf } from './account.ts'
import { replyPlaceOf } from './reply.ts'
import { retryRun } from './retry.ts'
import { submit } from './submit.ts'

/** Polls, since a timer set for the reset itself would not advance while the machine sleeps. */
const LOOK_MS = 30_000

async function pausedRun(db: Db, me: PersonPrincipal, id: string): Promise<RunRecord> {
  const run = await runFor(db, me, 'post', id)
  const wentOn = (await runsOfTask(db, run.taskId)).some((other) => goesOnFrom(run, other))
  if (!isAtLimit(run) || wentOn) throw new ProblemError('notAtLimit')
  return run
}

/** The wait lasts while the failure is at the desk, so dismissing that ends it, as does other work on the task. */
export async function waitForReset(tx: Tx, me: PersonPrincipal, id: string, wait: boolean): Promise<RunRecord> {
  const run = await pausedRun(tx.db, me, id)
  if (!run.resetsAt) throw new ProblemError('resetUnknown')
  const isAtDesk = (await listRequests(tx.db)).some(({ kind, runId }) => kind === 'failure' && runId === id)
  if (wait && !isAtDesk && run.problem) await openFailure(tx, askerOfRun(run), run.problem)
  return updateRun(tx, id, { resumesFor: wait ? me.id : undefined })
}

export async function handOver(hub: Hub, tx: Tx, me: PersonPrincipal, id: string, handle: string): Promise<RunRecord> {
  const run = await pausedRun(tx.db, me, id)
  const channel = await getChannel(tx.db, run.channelId)
  const agent = await getAgent(tx.db, channel, handle)
  const task = await getTask(tx.db, run.taskId)
  if (agent.hostId !== task.hostId && hasUnpushed(task))
    throw new ProblemError('publishFirst', { handle: agent.handle })
  await updateRun(tx, id, { resumesFor: undefined })
  return submit(hub, tx, {
    source: 'person',
    channel,
    agent,
    mention: await getMessage(tx.db, channel.id, run.mentionId),
    taskId: run.taskId,
    askedBy: [...run.askedBy, me.id],
    wokenBy: run.wokenBy,
    planning: run.planning,
    material: [run.material, await accountOf(tx.db, run)].filter(Boolean).join('\n\n'),
  })
}

async function resumeDue(
  { store, clock }: Hub,
  resume: (tx: Tx, run: RunRecord, personId: string) => Promise<unknown>,
) {
  for (const { kind, runId } of await listRequests(store.db)) {
    if (kind !== 'failure' || !runId) continue
    const { resumesFor, resetsAt } = await getRun(store.db, runId)
    if (!resumesFor || !resetsAt || resetsAt > clock.now()) continue
    await store
      .write(async (tx) => {
        if (!(await getRun(tx.db, runId)).resumesFor) return
        await resume(tx, await updateRun(tx, runId, { resumesFor: undefined }), resumesFor)
      })
      .catch(async (error: unknown) => {
        if (!(error instanceof ProblemError)) throw error
        await store.write(async (tx) => {
          const run = await updateRun(tx, runId, { resumesFor: undefined })
          await addNotice(tx, { ...replyPlaceOf(run), progress: true }, error.problem)
        })
      })
  }
}

/** Retries each run that waits for a reset, once, with the rights that its person has then. */
export function watchResets(hub: Hub) {
  async function resume(tx: Tx, run: RunRecord, personId: string) {
    const channel = await channelFor(tx.db, await principalOfPerson(tx.db, personId), 'post', run.channelId)
    await retryRun(hub, tx, channel, run, personId)
  }
  function look() {
    cancel = hub.clock.after(LOOK_MS, look)
    resumeDue(hub, resume).catch(hub.log)
  }
  let cancel = hub.clock.after(LOOK_MS, look)
  return { close: () => cancel() }
}
