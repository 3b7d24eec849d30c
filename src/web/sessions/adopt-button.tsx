import { GitPullRequestCreateArrow } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Buddy } from '../../protocol/village.ts'
import { lazily } from '../ui/boundary.tsx'
import { IconButton } from '../ui/button.tsx'
import { useOverlay } from '../ui/overlay.tsx'

const AdoptSheet = lazily(async () => (await import('./adopt-sheet.tsx')).AdoptSheet)

export function AdoptButton({ buddy }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const show = useOverlay()
  // A run's session and a take-over's belong to a task already. Only the latter is a terminal without a mode.
  if (buddy.run || (buddy.kind === 'terminal' && !buddy.mode)) return null
  return (
    <IconButton
      label={t('adopt.open')}
      icon={GitPullRequestCreateArrow}
      onClick={() => show((close) => <AdoptSheet buddy={buddy} onClose={close} />)}
    />
  )
}
