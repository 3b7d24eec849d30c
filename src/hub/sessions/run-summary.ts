import { type CodeWith, createProblem } from '../../protocol/problem.ts'
import type { SessionSummary } from '../../protocol/village.ts'
import { type OpenSession, openPartOf } from '../records/open-sessions.ts'
import type { RunRecord } from '../records/runs.ts'
import { getTask, toTask } from '../records/tasks.ts'
import type { Tx } from '../store/store.ts'
import { recordSummary } from './summaries.ts'

/** A mention that quotes code, as a review's comments do, says little in one line, so its task's title stands in. */
async function taskLineOf({ db }: Tx, { excerpt, taskId }: RunRecord): Promise<string> {
  if (excerpt.includes('```')) return toTask(await getTask(db, taskId)).title
  return excerpt.replace(/^(?:[@＠][\w-]+[\s,:]*)+/, '') || excerpt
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
