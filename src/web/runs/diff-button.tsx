import { FileDiff } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button } from '../ui/button.tsx'

const DiffSheet = lazily(async () => (await import('./diff-sheet.tsx')).DiffSheet)

export function DiffButton({ run }: { run: Run }) {
  const { t } = useTranslation()
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button size="sm" icon={FileDiff} onClick={() => setOpen(true)}>
        {t('diff.view')}
      </Button>
      {open && <DiffSheet run={run} onClose={() => setOpen(false)} />}
    </>
  )
}
