import { ScrollText } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Run } from '../../protocol/model.ts'
import { runPath } from '../addresses.ts'
import { Button } from '../ui/button.tsx'
import { Proposals } from './proposals.tsx'
import { PublicationCard } from './publication-card.tsx'
import { RetryButton } from './retry-button.tsx'

/** What goes with a run's final reply or notice. With `linked`, a run that fell short can be opened and retried. */
export function RunOutcome({ run, linked }: { run: Run; linked?: boolean }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  return (
    <>
      <PublicationCard run={run} />
      {run.proposals.length > 0 && <Proposals run={run} />}
      {linked && (run.state === 'failed' || run.state === 'stopped') && (
        <div className="mt-2 mb-1 flex gap-2">
          <RetryButton run={run} />
          <Button size="sm" icon={ScrollText} onClick={() => navigate(runPath(run.id))}>
            {t('run.open')}
          </Button>
        </div>
      )}
    </>
  )
}
