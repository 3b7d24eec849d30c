import { createStore } from 'zustand/vanilla'

const KEY = 'thorp.push'

const stored = () => ({ on: localStorage.getItem(KEY) !== null })

/** Whether this browser has opted in to Web Push. */
export const pushChoice = createStore(stored)

export function choosePush(on: boolean) {
  if (on) localStorage.setItem(KEY, 'on')
  else localStorage.removeItem(KEY)
  pushChoice.setState({ on })
}

addEventListener('storage', ({ key }) => key === KEY && pushChoice.setState(stored()))
