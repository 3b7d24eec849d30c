import { RotateCw } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../protocol/model.ts'
import { runPath } from '../addresses.ts'
import { useLive, useRights, useSeat, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { RunBadge } from '../ui/run-badge.tsx'
import { useProblemToast } from '../ui/toast.tsx'

/** For a run that has failed or been stopped. The new run's card may be far above, so its state takes the button's place. */
export function RetryButton({ run, onRetried }: { run: Run; onRetried?(run: Run): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const may = useRights(run.channelId)
  const agent = useSeat(run)
  const retried = useLive(({ runs }) =>
    runs.findLast(
      ({ mentionId, agentId, seq }) => mentionId === run.mentionId && agentId === run.agentId && seq > run.seq,
    ),
  )
  const retry = useAction(() => api.runs.retry({ id: run.id }).then(onRetried), useProblemToast())
  if (run.state !== 'failed' && run.state !== 'stopped') return null
  if (retried) {
    return (
      <Link
        href={runPath(retried.id)}
        className="flex items-center gap-1.5 rounded-md text-sm text-soft hover:text-ink"
      >
        <RotateCw className="size-3.5" />
        {t('run.retried')}
        <RunBadge run={retried} />
      </Link>
    )
  }
  if (!may.post || !agent) return null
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
