import { useEffect, useRef } from 'react'
import { useWorkspace } from '../state/context.ts'
import type { Place } from '../state/state.ts'

/** Well under the time for which the host counts a fetch as fresh. */
const REPEAT_MS = 4000

/** Has the host start on the slow part of a run as soon as a draft would wake an agent, and while typing goes on. */
export function useWarming({ channelId, threadId }: Place, draft: string | undefined, woke: string[]) {
  const { api } = useWorkspace()
  const warmedAt = useRef(new Map<string, number>())
  useEffect(() => {
    // What was prepared has been used by the message just sent.
    if (!draft) return warmedAt.current.clear()
    for (const handle of woke) {
      if (Date.now() - (warmedAt.current.get(handle) ?? 0) < REPEAT_MS) continue
      warmedAt.current.set(handle, Date.now())
      // Whatever stops the warming also stops the run, whose notice then says why.
      api.agents.warm({ channel: channelId, handle, thread: threadId ?? undefined }).catch(() => {})
    }
  }, [api, channelId, threadId, draft, woke])
}
