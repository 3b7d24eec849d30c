import { Check, CheckCheck, ChevronRight, Clock } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../protocol/model.ts'
import { runPath } from '../addresses.ts'
import { cx } from '../ui/cx.ts'

export const runLineLook =
  'mt-0.5 -ml-1.5 flex w-fit items-start gap-1.5 rounded-md px-1.5 py-0.5 text-faint text-xs hover:bg-press hover:text-ink'

const icons = { held: Clock, sent: Check, read: CheckCheck }

/** How far a mention has got into the turn that it steers. It leads to that run. */
export function SteeringReceipt({ run, runId, receipt }: { run: Run } & NonNullable<Run['steering']>) {
  const { t } = useTranslation()
  const Icon = icons[receipt]
  return (
    <Link href={runPath(runId)} title={t('run.open')} className={runLineLook}>
      <Icon className={cx('mt-0.5 size-3.5', receipt === 'read' && 'text-accent')} />
      <span role="status">
        {t(`steering.receipt.${receipt}`, { handle: run.handle })}
        {run.step === 'ended' && ` · ${t(run.state === 'done' ? 'steering.answered' : 'steering.ended')}`}
      </span>
      <ChevronRight className="mt-0.75 -ml-0.5 size-3" />
    </Link>
  )
}
