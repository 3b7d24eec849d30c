import { lazily } from './boundary.tsx'
import type { Confirmation } from './confirm-sheet.tsx'
import { useOverlay } from './overlay.tsx'

const ConfirmSheet = lazily(async () => (await import('./confirm-sheet.tsx')).ConfirmSheet)

/** Asks before something is done, and once more if it would stop runs. */
export function useConfirm() {
  const show = useOverlay()
  return (confirmation: Confirmation) => show((close) => <ConfirmSheet {...confirmation} onClose={close} />)
}
