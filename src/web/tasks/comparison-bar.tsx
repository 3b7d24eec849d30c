import { Columns2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Task } from '../../protocol/task.ts'
import { comparisonPath } from '../addresses.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'

interface Props {
  comparison: NonNullable<Task['comparison']>
  className: string
}

/** Says why work is not published, and leads to its comparison. */
export function ComparisonBar({ comparison: { id, entries, chosenId }, className }: Props) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const chosen = entries.find(({ taskId }) => taskId === chosenId)
  return (
    <div className={cx('flex items-center gap-3 bg-sunken px-3 py-2 text-sm text-soft', className)}>
      <p className="min-w-0 flex-1">{chosen ? t('compare.decided', chosen) : t('compare.held')}</p>
      <Button size="sm" icon={Columns2} onClick={() => navigate(comparisonPath(id))}>
        {t('compare.open')}
      </Button>
    </div>
  )
}
