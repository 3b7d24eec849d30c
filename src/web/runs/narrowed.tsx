import { ShieldCheck } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useSeat } from '../state/context.ts'
import { cx } from '../ui/cx.ts'

/** A note for a run that has fewer permissions than its agent's setting. */
export function Narrowed({ run, className }: { run: Run; className?: string }) {
  const { t } = useTranslation()
  const seat = useSeat(run)
  const level = run.permissions
  if (!seat || seat.permissions === level || seat.permissions === 'read') return null
  const foreign = run.askedBy.some((id) => id !== run.ownerId)
  if (level !== 'read' && !(level === 'ask' && foreign)) return null
  return (
    <p className={cx('flex gap-1.5 text-faint text-xs', className)}>
      <ShieldCheck className="mt-0.5 size-3.5" />
      {t(`narrowed.${level}`)}
    </p>
  )
}
