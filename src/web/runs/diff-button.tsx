import { FileDiff } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button } from '../ui/button.tsx'
import { useOverlay } from '../ui/overlay.tsx'

const DiffSheet = lazily(async () => (await import('./diff-sheet.tsx')).DiffSheet)

export function DiffButton({ run }: { run: Run }) {
  const { t } = useTranslation()
  const show = useOverlay()
  return (
    <Button size="sm" icon={FileDiff} onClick={() => show((close) => <DiffSheet run={run} onClose={close} />)}>
      {t('diff.view')}
    </Button>
  )
}
