import type { Project } from '../../protocol/village.ts'
import { lazily } from '../ui/boundary.tsx'
import { useOverlay } from '../ui/overlay.tsx'

const NewSessionSheet = lazily(async () => (await import('./new-session-sheet.tsx')).NewSessionSheet)

/** Opens the form for a terminal session, in a project if one is given. */
export function useNewSession() {
  const show = useOverlay()
  return (project?: Project) => show((close) => <NewSessionSheet project={project} onClose={close} />)
}
