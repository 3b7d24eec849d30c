import { useCallback, useEffect, useRef, useState } from 'react'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { type Place, placeKey } from '../state/state.ts'

const RETRY_MS = 3000

/** A place's messages: loaded at first sight, and again whenever changes were missed. `place` must be memoised. */
export function useFeed(place: Place) {
  const { feeds } = useWorkspace()
  const feed = useLive((state) => state.feeds[placeKey(place)])
  const [problem, setProblem] = useState<Problem | null>(null)
  const [loading, setLoading] = useState(false)
  // Scroll events can come faster than renders.
  const busy = useRef(false)

  const fetch = useCallback(
    (load: (place: Place) => Promise<void>) => {
      if (busy.current) return
      busy.current = true
      setLoading(true)
      load(place)
        .catch((error) => setProblem(toProblem(error)))
        .finally(() => {
          busy.current = false
          setLoading(false)
        })
    },
    [place],
  )

  const due = (!feed || feed.stale) && !loading && !problem
  useEffect(() => {
    if (due) fetch(feeds.load)
  }, [due, fetch, feeds])
  useEffect(() => {
    if (problem?.code !== 'unreachable') return
    const timer = setTimeout(() => setProblem(null), RETRY_MS)
    return () => clearTimeout(timer)
  }, [problem])

  return {
    feed,
    problem,
    loading,
    retry: () => setProblem(null),
    loadOlder: () => feed?.more && !feed.stale && !problem && fetch(feeds.loadOlder),
  }
}
