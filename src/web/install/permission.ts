import { useStore } from 'zustand'
import { createStore } from 'zustand/vanilla'

/** Browsers have notifications only on an https or a local address. */
export const canNotify = () => isSecureContext && 'Notification' in window

const asked = createStore(() => ({}))

export async function askPermission(): Promise<void> {
  await Notification.requestPermission()
  asked.setState({})
}

export const usePermission = () => useStore(asked, () => Notification.permission)
