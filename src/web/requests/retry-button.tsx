import { RotateCw } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useLive, useRights, useSeat, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { useProblemToast } from '../ui/toast.tsx'

/** Shows only for a mention's latest run, once that has failed or been stopped. */
export function RetryButton({ run, onRetried }: { run: Run; onRetried?(run: Run): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const may = useRights(run.channelId)
  const agent = useSeat(run)
  const retried = useLive(({ runs }) =>
    runs.some(({ mentionId, agentId, seq }) => mentionId === run.mentionId && agentId === run.agentId && seq > run.seq),
  )
  const retry = useAction(() => api.runs.retry({ id: run.id }).then(onRetried), useProblemToast())
  if (!may.post || !agent || retried || (run.state !== 'failed' && run.state !== 'stopped')) return null
  return (
    <Button
      size="sm"
      icon={RotateCw}
      busy={retry.busy}
      onClick={firstClick((button) => {
        keepFocusNear(button)
        retry.run()
      })}
    >
      {t('run.retry')}
    </Button>
  )
}
