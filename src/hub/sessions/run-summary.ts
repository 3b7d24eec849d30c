import { withoutHandles } from '../../protocol/mentions.ts'
import { type CodeWith, createProblem } from '../../protocol/problem.ts'
import type { SessionSummary } from '../../protocol/village.ts'
import { type OpenSession, openPartOf } from '../records/open-sessions.ts'
import type { RunRecord } from '../records/runs.ts'
import { getTask, toTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'
import { recordSummary } from './summaries.ts'

/** The agent's name for its change, or else the mention. One that quotes code, as a review does, says little in a line. */
async function taskLineOf({ db }: Tx, { excerpt, taskId }: RunRecord): Promise<string> {
  const task = await getTask(db, taskId)
  return task.title || excerpt.includes('```') ? toTask(task).title : withoutHandles(excerpt)
}

/** Records a run's session as it is now. A resident has one record through all its runs. */
export async function recordRunSession(tx: Tx, session: OpenSession, run: RunRecord): Promise<void> {
  const { id, state, cwd, projectPath, lastWords, startedAt } = session
  const name = `@${run.handle}`
  const live = state.activity !== 'exited'
  const can = (ok: boolean, code: CodeWith<'name'> = 'sessionOver') => ({
    ok,
    note: ok ? null : createProblem(code, { name }),
  })
  const summary: SessionSummary = {
    id,
    state,
    cwd,
    projectPath,
    lastWords,
    startedAt,
    kind: 'run',
    provider: run.provider,
    branch: run.branch,
    task: await taskLineOf(tx, run),
    source: 'stream',
    mode: null,
    outbox: [],
    can: {
      history: can(true),
      message: can(false, 'runTakesMentions'),
      answer: can(live),
      terminal: can(false, 'runHasNoTerminal'),
      interrupt: can(
        live && (state.activity !== 'idle' || run.turn === 'waiting'),
        live ? 'notWorking' : 'sessionOver',
      ),
      stop: can(live),
      resume: can(false, 'runTakesMentions'),
    },
  }
  const { hostId, ownerId, channelId, mentionId } = run
  await recordSummary(tx, summary, {
    name,
    hostId,
    ownerId,
    run: { id: run.id, channelId, mentionId },
    open: openPartOf(session),
  })
}
