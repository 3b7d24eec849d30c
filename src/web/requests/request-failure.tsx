import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import { useLive, useOtherName, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { RetryButton } from './retry-button.tsx'

export function Failure({ request: { id, runId, problem, ownerId } }: { request: DeskRequest & { kind: 'failure' } }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const run = useLive(({ runs }) => runs.find(({ id }) => id === runId))
  const mine = useOtherName(ownerId) === null
  const dismiss = useAction(() => api.desk.dismiss({ id }))
  return (
    <div className="space-y-2.5 text-sm">
      <div>
        <ProblemText problem={problem} />
      </div>
      {dismiss.problem && <ProblemNote problem={dismiss.problem} />}
      <div className="flex gap-2">
        {run && <RetryButton run={run} />}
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
