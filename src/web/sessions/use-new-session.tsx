import { lazily } from '../ui/boundary.tsx'
import { useOverlay } from '../ui/overlay.tsx'

const NewSessionSheet = lazily(async () => (await import('./new-session-sheet.tsx')).NewSessionSheet)

/** Opens the form for a terminal session, in a folder if one is given. */
export function useNewSession() {
  const show = useOverlay()
  return (path: string | null = null) => show((close) => <NewSessionSheet path={path} onClose={close} />)
}
