import { FileDiff } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { lazily } from '../ui/boundary.tsx'
import { Button } from '../ui/button.tsx'
import { useOverlay } from '../ui/overlay.tsx'
import type { DiffSubject } from './diff-sheet.tsx'

const DiffSheet = lazily(async () => (await import('./diff-sheet.tsx')).DiffSheet)

/** Opens a task's whole change, or one run's part of it. */
export function DiffButton({ of }: { of: DiffSubject }) {
  const { t } = useTranslation()
  const show = useOverlay()
  const open = () => show((close) => <DiffSheet of={of} onClose={close} />)
  return 'task' in of ? (
    <Button size="sm" icon={FileDiff} onClick={open}>
      {t('diff.view')}
    </Button>
  ) : (
    <button
      type="button"
      className="rounded font-medium text-accent pointer-coarse:min-h-11 hover:underline"
      onClick={open}
    >
      {t('task.viewPart')}
    </button>
  )
}
