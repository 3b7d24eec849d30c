import { lazily } from '../ui/boundary.tsx'
import { useOverlay } from '../ui/overlay.tsx'
import type { ScheduleDraft } from './schedule-sheet.tsx'

const ScheduleSheet = lazily(async () => (await import('./schedule-sheet.tsx')).ScheduleSheet)

export function useScheduleSheet() {
  const show = useOverlay()
  return (draft: ScheduleDraft) => show((close) => <ScheduleSheet draft={draft} onClose={close} />)
}
