import { Play } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { schedulePath } from '../addresses.ts'
import { useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'

/** The actions for a paused schedule at its owner's desk. */
export function PausedActions({ id }: { id: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const resume = useAction(() => api.schedules.resume({ id }), useProblemToast())
  return (
    <>
      <Button size="sm" icon={Play} busy={resume.busy} onClick={() => resume.run()}>
        {t('schedule.resume')}
      </Button>
      <Button size="sm" onClick={() => navigate(schedulePath(id))}>
        {t('schedule.open')}
      </Button>
    </>
  )
}
