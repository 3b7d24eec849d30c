import { lazily } from './boundary.tsx'
import type { Naming } from './name-sheet.tsx'
import { useOverlay } from './overlay.tsx'

const NameSheet = lazily(async () => (await import('./name-sheet.tsx')).NameSheet)

/** Asks for a name, or for a new one. */
export function useNaming() {
  const show = useOverlay()
  return (naming: Naming) => show((close) => <NameSheet {...naming} onClose={close} />)
}
