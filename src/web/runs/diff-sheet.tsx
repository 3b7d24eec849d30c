import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { Sheet } from '../ui/sheet.tsx'
import { RunDiff } from './run-diff.tsx'

export function DiffSheet({ run, onClose }: { run: Run; onClose(): void }) {
  const { t } = useTranslation()
  return (
    <Sheet
      shape="wide"
      title={t('diff.title', { handle: run.handle })}
      subtitle={run.publication?.branch ?? run.branch}
      onClose={onClose}
    >
      <RunDiff run={run} onSent={onClose} />
    </Sheet>
  )
}
