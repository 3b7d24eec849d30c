import { ScrollText } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Run } from '../../protocol/model.ts'
import { runPath } from '../addresses.ts'
import { LimitOffers } from '../requests/limit-offers.tsx'
import { RetryButton } from '../requests/retry-button.tsx'
import { useLive } from '../state/context.ts'
import { RunPart } from '../tasks/run-part.tsx'
import { TaskCard } from '../tasks/task-card.tsx'
import { Button } from '../ui/button.tsx'
import { Note, ProblemText } from '../ui/problem.tsx'
import { Proposals } from './proposals.tsx'

interface Props {
  run: Run
  /** A run that fell short can be opened and retried. */
  linked?: boolean
}

/** What a reader should know or can do about a run, apart from its change. */
export function RunRemarks({ run, linked }: Props) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const { state, problem } = run.publication ?? {}
  const notes = state === 'none' && problem ? [...run.notes, problem] : run.notes
  return (
    <>
      {notes.map((note) => (
        <div key={JSON.stringify(note)} className="mt-2 mb-1 max-w-160">
          <Note tone="wait">
            <ProblemText problem={note} />
          </Note>
        </div>
      ))}
      {linked && <LimitOffers run={run} />}
      {run.proposals.length > 0 && <Proposals run={run} />}
      {linked && (run.state === 'failed' || run.state === 'stopped') && (
        <div className="mt-2 mb-1 flex flex-wrap gap-2">
          <RetryButton run={run} />
          <Button size="sm" icon={ScrollText} onClick={() => navigate(runPath(run.id))}>
            {t('run.open')}
          </Button>
        </div>
      )}
    </>
  )
}

/**
 * What goes with a run's final reply or notice. A list of messages shows a task's card once, under its last reply there.
 * `listedIn` is the list's thread, or null for its channel.
 */
export function RunOutcome({ run, linked, listedIn }: Props & { listedIn?: string | null }) {
  const task = useLive(({ tasks }) => tasks.find(({ id }) => id === run.taskId))
  const isLast = useLive(
    ({ runs }) =>
      !runs.some(
        ({ taskId, seq, replyId, threadId }) =>
          taskId === run.taskId && seq > run.seq && replyId && threadId === listedIn,
      ),
  )
  const isWhole =
    isLast && task?.runId === run.id && JSON.stringify(task.change?.stat) === JSON.stringify(run.publication?.stat)
  return (
    <>
      {!isWhole && <RunPart run={run} task={task} />}
      {isLast && task && <TaskCard task={task} linked />}
      <RunRemarks run={run} linked={linked} />
    </>
  )
}
