import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { Badge } from './status.tsx'

const tones = {
  queued: 'quiet',
  running: 'good',
  waiting: 'wait',
  done: 'good',
  failed: 'danger',
  stopped: 'quiet',
} as const

export function RunBadge({ run: { state } }: { run: Run }) {
  const { t } = useTranslation()
  return <Badge tone={tones[state]}>{t(`run.state.${state}`)}</Badge>
}
