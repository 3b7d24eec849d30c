import { useStore } from 'zustand'
import { createStore } from 'zustand/vanilla'

interface InstallEvent extends Event {
  prompt(): Promise<unknown>
}

const offer = createStore<{ event: InstallEvent | null }>(() => ({ event: null }))
const withdraw = () => offer.setState({ event: null })

// The browser makes its offer once, and possibly before anything has been rendered.
addEventListener('beforeinstallprompt', (event) => {
  event.preventDefault()
  offer.setState({ event: event as InstallEvent })
})
addEventListener('appinstalled', withdraw)

/** Opens the browser's dialog for installing Thorp. Null while the browser offers none. */
export function useInstall() {
  const { event } = useStore(offer)
  // An offer can be taken up only once.
  return event && (() => void event.prompt().finally(withdraw))
}
