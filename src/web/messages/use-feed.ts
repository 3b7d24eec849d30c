import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { covers } from '../state/feed.ts'
import { LATEST, type Position } from '../state/feeds.ts'
import { retryLater } from '../state/retry.ts'
import { type Place, placeKey } from '../state/state.ts'

/** A place's messages: loaded around `opening` at first, and again whenever changes were missed. */
export function useFeed(place: Place, opening: () => Position) {
  const { feeds } = useWorkspace()
  const known = useLive((state) => state.feeds[placeKey(place)])
  const [goal, setGoal] = useState(() => ({ ...opening(), reached: false }))
  if (!goal.reached && known && covers(known, goal.seq)) setGoal({ ...goal, reached: true })
  const feed = goal.reached ? known : undefined
  const [problem, setProblem] = useState<Problem | null>(null)
  const [loading, setLoading] = useState(false)
  // Scroll events can come faster than renders.
  const busy = useRef(false)

  function fetch(load: () => Promise<unknown>) {
    if (busy.current) return
    busy.current = true
    setLoading(true)
    load()
      .catch((error) => setProblem(toProblem(error)))
      .finally(() => {
        busy.current = false
        setLoading(false)
      })
  }

  const due = (!feed || feed.stale) && !loading && !problem
  const load = useEffectEvent(() =>
    fetch(() => (feed?.messages.length ? feeds.refresh(place, feed) : feeds.open(place, goal.seq))),
  )
  useEffect(() => {
    if (due) load()
  }, [due])
  useEffect(() => retryLater(problem, () => setProblem(null)), [problem])

  return {
    feed,
    goal,
    problem,
    loading,
    retry: () => setProblem(null),
    openLatest: () => setGoal({ seq: LATEST, offset: 0, reached: false }),
    extend: (side: 'older' | 'newer') =>
      feed?.[side] && !feed.stale && !problem && fetch(() => feeds.extend(place, feed, side)),
  }
}
