// A grant is a person's answer, given once for every request of a kind. It is kept on the task, and never reaches a CLI.
import { covers, type Scope, scopeOf } from '../../protocol/grants.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Answered } from '../../protocol/reports.ts'
import type { Answer, SessionRequest } from '../../protocol/session-events.ts'
import type { Principal } from '../access.ts'
import { channelFor, saveChannel } from '../records/channels.ts'
import { listRequests, type RequestRecord, saveRequest } from '../records/requests.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { getTask, updateTask } from '../records/tasks.ts'
import { addEntries } from '../records/transcripts.ts'
import { type Db, newId, type Tx } from '../store/store.ts'

const APPROVE: Answer = { type: 'approve' }

/** Puts an answer into a run's transcript. */
export async function recordAnswer(tx: Tx, runId: string, answered: Omit<Answered, 'type'>): Promise<void> {
  const { entryCount } = await getRun(tx.db, runId)
  const added = await addEntries(tx, runId, tx.now, [{ type: 'answered', ...answered }])
  await updateRun(tx, runId, { entryCount: entryCount + added })
}

/** Once a CLI has been allowed a host, it can reach it until its session ends. So the run records each such host. */
export async function noteApproval(tx: Tx, runId: string, request: SessionRequest | RequestRecord): Promise<void> {
  if (request.kind !== 'permission' || request.edge?.type !== 'host') return
  const { approvedHosts = [] } = await getRun(tx.db, runId)
  await updateRun(tx, runId, { approvedHosts: [...new Set([...approvedHosts, request.edge.host])] })
}

async function grantsFor(db: Db, { taskId, ownerId, hostId }: RunRecord) {
  return (await getTask(db, taskId)).grants.filter((it) => it.ownerId === ownerId && it.hostId === hostId)
}

/** Whether the session of an `earlier` run can still reach a host for which this run has no grant. */
export async function reachesUngranted(db: Db, earlier: RunRecord, run: RunRecord): Promise<boolean> {
  const granted = (await grantsFor(db, run)).flatMap(({ scope }) => (scope.type === 'host' ? scope.host : []))
  return (earlier.approvedHosts ?? []).some((host) => !granted.includes(host))
}

/** What a grant for a run's request would cover, and its answer if one covers it already. */
export async function applyGrants(
  tx: Tx,
  run: RunRecord,
  request: SessionRequest | RequestRecord,
): Promise<{ scope?: Scope; answer?: Answer }> {
  const scope = request.kind === 'permission' && run.policy?.grants && scopeOf(request)
  if (!scope || request.answerIn) return {}
  const grant = (await grantsFor(tx.db, run)).find((it) => covers(it.scope, request))
  if (!grant) return { scope }
  await noteApproval(tx, run.id, request)
  await recordAnswer(tx, run.id, { summary: request.summary, answer: APPROVE, by: grant.by, grant: true })
  return { scope, answer: APPROVE }
}

async function keepForChannel(tx: Tx, principal: Principal, channelId: string, scope: Scope): Promise<void> {
  if (scope.type !== 'host') throw new ProblemError('onlyHostsKept')
  const channel = await channelFor(tx.db, principal, 'manage', channelId)
  await saveChannel(tx, { ...channel, allowedHosts: [...new Set([...channel.allowedHosts, scope.host])] })
}

/** Adds a grant for requests like this approved one. Returns the other waiting requests that it answers. */
export async function addGrant(
  tx: Tx,
  request: RequestRecord,
  { principal, by, lasts }: { principal: Principal; by: string; lasts: 'task' | 'channel' },
): Promise<RequestRecord[]> {
  const scope = request.kind === 'permission' && request.scope
  if (!scope || !request.runId) throw new ProblemError('approvedOnceOnly')
  const run = await getRun(tx.db, request.runId)
  // An open session does not see changes to the channel's hosts, so its task gets the grant too.
  if (lasts === 'channel') await keepForChannel(tx, principal, run.channelId, scope)
  const { grants } = await getTask(tx.db, run.taskId)
  const grant = { id: newId('grant'), scope, by, ownerId: run.ownerId, hostId: run.hostId, at: tx.now }
  await updateTask(tx, run.taskId, { grants: [...grants, grant] })

  const answered = []
  for (const other of await listRequests(tx.db)) {
    const { answer } = other.runId === run.id && !other.answer ? await applyGrants(tx, run, other) : {}
    if (answer) answered.push(await saveRequest(tx, { ...other, answer }))
  }
  return answered
}
