import { Play, RotateCw, Upload } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import { pausedScheduleOf } from '../../protocol/schedule.ts'
import { useLive, useOtherName, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { LimitOffers } from './limit-offers.tsx'
import { RetryButton } from './retry-button.tsx'
import { useMend } from './use-mend.ts'

export function Failure({
  request: { id, runId, sessionId, problem, ownerId },
}: {
  request: DeskRequest & { kind: 'failure' }
}) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const run = useLive(({ runs }) => runs.find(({ id }) => id === runId))
  const mine = useOtherName(ownerId) === null
  const dismiss = useAction(() => api.desk.dismiss({ id }))
  const publish = useAction(() => api.runs.publish({ id: runId ?? '' }), useProblemToast())
  const task = useLive(({ tasks }) => tasks.find(({ id }) => id === run?.taskId))
  const mend = useMend(sessionId ? undefined : task)
  const scheduleId = pausedScheduleOf(problem)
  const resume = useAction((id: string) => api.schedules.resume({ id }), useProblemToast())
  const isRefused = problem.code === 'hookRefused'
  return (
    <div className="space-y-2.5 text-sm">
      <div>
        <ProblemText problem={problem} />
      </div>
      {run && <LimitOffers run={run} />}
      {dismiss.problem && <ProblemNote problem={dismiss.problem} />}
      <div className="flex flex-wrap gap-2">
        {mine && scheduleId && (
          <Button size="sm" icon={Play} busy={resume.busy} onClick={() => resume.run(scheduleId)}>
            {t('schedule.resume')}
          </Button>
        )}
        {mend ? <Button size="sm" {...mend} /> : run && <RetryButton run={run} />}
        {mine && (isRefused || problem.code === 'signingFailed') && (
          <Button size="sm" icon={isRefused ? Upload : RotateCw} busy={publish.busy} onClick={() => publish.run()}>
            {t(isRefused ? 'task.publishAnyway' : 'retry')}
          </Button>
        )}
        {mine && (
          <Button
            size="sm"
            busy={dismiss.busy}
            onClick={firstClick((button) => {
              keepFocusNear(button)
              dismiss.run()
            })}
          >
            {t('request.dismiss')}
          </Button>
        )}
      </div>
    </div>
  )
}
