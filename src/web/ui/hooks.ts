import { useEffect, useRef, useState, useSyncExternalStore } from 'react'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { retryLater } from '../state/retry.ts'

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

interface Outcome<Value> {
  value?: Value
  problem?: Problem
}

/** Counts up for as long as `problem` says that Thorp is out of reach, so that what failed is asked for again. */
function useRetries(problem: Problem | undefined) {
  const [retries, setRetries] = useState(0)
  useEffect(() => retryLater(problem, () => setRetries((count) => count + 1)), [problem])
  return retries
}

/** The outcome of `ask`, which must be memoised. It is empty until the current `ask` has answered. */
export function useQuery<Value>(ask: (() => Promise<Value>) | null, delayMs = 0): Outcome<Value> {
  const [last, setLast] = useState<Outcome<Value> & { ask?: unknown }>({})
  const retries = useRetries(last.ask === ask ? last.problem : undefined)
  useEffect(() => {
    if (!ask) return
    let current = true
    const settle = (outcome: Outcome<Value>) => current && setLast({ ...outcome, ask })
    const timer = setTimeout(
      () =>
        ask().then(
          (value) => settle({ value }),
          (error) => settle({ problem: toProblem(error) }),
        ),
      delayMs,
    )
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, [ask, delayMs, retries])
  return last.ask === ask ? last : {}
}

/**
 * Asks again whenever `version` has changed, one call at a time and `pauseMs` apart, and keeps the last value meanwhile.
 * `ask` must be memoised.
 */
export function useFollowing<Value>(ask: () => Promise<Value>, version: unknown, pauseMs = 0) {
  const [last, setLast] = useState<Outcome<Value> & { ask?: unknown; version?: unknown; retries?: number }>({})
  const retries = useRetries(last.problem)
  const busy = useRef(false)
  const behind = last.ask !== ask || last.version !== version
  useEffect(() => {
    if (busy.current || (!behind && last.retries === retries)) return
    busy.current = true
    const settle = (outcome: Outcome<Value>) => {
      busy.current = false
      setLast({ value: last.value, ...outcome, ask, version, retries })
    }
    setTimeout(
      () =>
        ask().then(
          (value) => settle({ value }),
          (error) => settle({ problem: toProblem(error) }),
        ),
      last.ask ? pauseMs : 0,
    )
  })
  return { value: last.value, problem: last.problem, behind }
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
