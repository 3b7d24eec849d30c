import { useEffect, useState, useSyncExternalStore } from 'react'
import { type Problem, toProblem } from '../../protocol/problem.ts'

/** Something that a person sets off, with its progress and the reason that it failed. */
export function useAction<Args extends unknown[]>(
  act: (...args: Args) => Promise<unknown>,
  onProblem?: (problem: Problem) => void,
) {
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<Problem | null>(null)
  function run(...args: Args) {
    setBusy(true)
    setProblem(null)
    act(...args)
      .catch((error) => (onProblem ?? setProblem)(toProblem(error)))
      .finally(() => setBusy(false))
  }
  return { run, busy, problem }
}

/** A change that the hub refuses at first if it would stop runs. Running it again confirms that. */
export function useStoppingAction(act: (stopRuns: boolean) => Promise<unknown>) {
  const action = useAction(act)
  return { ...action, run: () => action.run(action.problem?.code === 'confirmStop') }
}

/** Whether the person points with a finger, and so has a keyboard that covers half the page. */
export const useTouch = () => useMedia('(pointer: coarse)')

/** The time, renewed every `ms` while the page is in view, or with null never. */
export function useNow(ms: number | null) {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    if (ms === null) return
    const timer = setInterval(() => document.hidden || setNow(Date.now()), ms)
    return () => clearInterval(timer)
  }, [ms])
  return now
}

export function useMedia(query: string) {
  const [media] = useState(() => {
    const list = matchMedia(query)
    const subscribe = (notify: () => void) => {
      list.addEventListener('change', notify)
      return () => list.removeEventListener('change', notify)
    }
    return { subscribe, matches: () => list.matches }
  })
  return useSyncExternalStore(media.subscribe, media.matches)
}

/** A choice that this browser remembers. */
export function usePreference<Value extends string>(name: string, initial: Value) {
  const key = `thorp.${name}`
  const [value, setValue] = useState(() => (localStorage.getItem(key) as Value | null) ?? initial)
  function choose(next: Value) {
    localStorage.setItem(key, next)
    setValue(next)
  }
  return [value, choose] as const
}
