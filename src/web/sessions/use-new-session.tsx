import type { Project } from '../../protocol/village.ts'
import { lazily } from '../ui/boundary.tsx'
import { useOverlay } from '../ui/overlay.tsx'

const NewSessionSheet = lazily(async () => (await import('./new-session-sheet.tsx')).NewSessionSheet)

/** Opens the form for a terminal session: in a project if one is given, else in the latest one of a space or of all. */
export function useNewSession() {
  const show = useOverlay()
  return (where?: { project?: Project; spaceId?: string | null }) =>
    show((close) => <NewSessionSheet {...where} onClose={close} />)
}
