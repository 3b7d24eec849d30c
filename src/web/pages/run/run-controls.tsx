import { Pause, Square } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Run } from '../../../protocol/model.ts'
import { runPath } from '../../addresses.ts'
import { RetryButton } from '../../requests/retry-button.tsx'
import { useLive, useRights, useSeat, useWorkspace } from '../../state/context.ts'
import { isLive } from '../../state/state.ts'
import { TakeOverMenu } from '../../tasks/take-over.tsx'
import { Button } from '../../ui/button.tsx'
import { useAction } from '../../ui/hooks.ts'
import { useProblemToast } from '../../ui/toast.tsx'

export function RunControls({ run }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const may = useRights(run.channelId)
  const resident = useSeat(run)?.memory === 'resident'
  const end = useAction((how: 'stop' | 'interrupt') => api.runs[how]({ id: run.id }), useProblemToast())
  if (!isLive(run)) return <RetryButton run={run} onRetried={({ id }) => navigate(runPath(id))} />
  const control = (how: 'stop' | 'interrupt') => (
    <Button
      size="sm"
      icon={how === 'stop' ? Square : Pause}
      title={t(`run.${how}Hint`)}
      className="[&_.lucide]:size-3! [&_.lucide]:fill-current"
      disabled={end.busy || run.stopping || (run.step === 'publishing' && !run.checking)}
      onClick={() => end.run(how)}
    >
      <span className={how === 'interrupt' ? 'max-sm:sr-only' : undefined}>{t(`run.${how}`)}</span>
    </Button>
  )
  return (
    may.post && (
      <>
        {resident && run.step === 'working' && control('interrupt')}
        {control('stop')}
      </>
    )
  )
}

export function TakeOverRun({ run }: { run: Run }) {
  const task = useLive(({ tasks }) => tasks.find(({ id }) => id === run.taskId))
  return task && <TakeOverMenu task={task} labelled />
}
