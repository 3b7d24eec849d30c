import { useLive } from '../state/context.ts'
import { StandingProblem } from '../ui/problem.tsx'

/** For a sheet, which covers the task's own card: says where its action waits to be confirmed. */
export function ConfirmationNote({ taskId }: { taskId: string }) {
  const where = useLive(
    ({ requests, runs }) =>
      requests.find(
        ({ kind, runId }) => kind === 'confirmation' && runs.some((run) => run.id === runId && run.taskId === taskId),
      )?.answerIn,
  )
  return where ? (
    <div role="status">
      <StandingProblem tone="wait" problem={where} />
    </div>
  ) : null
}
