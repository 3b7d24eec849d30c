import type { Agent, Message } from '../../protocol/model.ts'
import type { ProblemCode } from '../../protocol/problem.ts'
import { isTrusted, OUTSIDER } from '../agents/bounds.ts'
import type { Hub } from '../core/hub.ts'
import { settleFailure } from '../desk/mirror.ts'
import { conversationOf } from '../records/conversations.ts'
import { addNotice } from '../records/messages.ts'
import { findOpenSession } from '../records/open-sessions.ts'
import { type RunRecord, updateRun } from '../records/runs.ts'
import type { TaskRecord } from '../records/tasks.ts'
import { endSession } from '../sessions/close.ts'
import { deletePrompt } from './prompt.ts'
import { replyPlaceOf } from './reply.ts'
import { holdSteeringAgain } from './steering.ts'

/** Failures that the conversation itself may cause, such as an image in it that a gateway refuses. */
const UNUSABLE: ProblemCode[] = ['turnFailed', 'cliCrashed']

/**
 * Whether a run belongs in its owner's conversation. A failed check's output makes a run ask before acting, but it is
 * not a request from an untrusted person: the agent reads such output whenever it runs the tests. Work that is sent
 * back continues in the conversation that made it.
 */
export function isOwnersWake(hub: Hub, run: RunRecord, { problem }: Message): boolean {
  if (run.trusted !== undefined) return run.trusted
  const isCheck = problem?.code === 'handChecks' || problem?.code === 'followChecks'
  const people = run.askedBy.filter((id) => !(isCheck && id === OUTSIDER))
  return isTrusted(run, people, hub.hosts.trusted(run.hostId))
}

export function conversationToResume(task: TaskRecord, { id, memory }: Agent, trusted: boolean) {
  const conversation = conversationOf(task, id, trusted)
  return memory === 'thread' || conversation?.fromPerson ? conversation : undefined
}

/** Whether a run failed before its model said anything, in a way that a new session may fix. */
export function canStartAgain({ outcome, problem, resumed, answered, anew }: RunRecord): boolean {
  if (outcome !== 'failed' || !problem || answered || anew) return false
  return problem.code === 'conversationGone' || (resumed !== undefined && UNUSABLE.includes(problem.code))
}

/**
 * Takes such a run back to its first step. A CLI can fail to start for a temporary reason, so it gets a second try
 * before the conversation is abandoned. Even then, the task keeps the old conversation until the model has answered in
 * the new one.
 */
export async function startAgain(hub: Hub, run: RunRecord): Promise<void> {
  const { id, handle, sessionId, problem } = run
  const session = sessionId && (await findOpenSession(hub.store.db, sessionId))
  if (session) await endSession(hub, session)
  await hub.store.write(async (tx) => {
    const code = problem?.code === 'conversationGone' ? 'anewGone' : 'anewUnusable'
    const notice = { code, params: { handle }, detail: problem?.detail } as const
    const anew = run.reopened || problem?.code === 'turnFailed'
    if (anew) await addNotice(tx, { ...replyPlaceOf(run), progress: true }, notice)
    await settleFailure(tx, sessionId)
    await deletePrompt(tx, id)
    await holdSteeringAgain(tx, run)
    const unstarted = { step: 'preparing', outcome: null, problem: null, sessionId: null, session: null } as const
    await updateRun(tx, id, { ...unstarted, resumed: undefined, reopened: true, anew })
  })
}
