import { useEffect, useState, useSyncExternalStore } from 'react'
import { useLive, useWorkspace } from '../state/context.ts'
import { type Place, placeKey, unreadIn } from '../state/state.ts'

/** How long a message must have been in view. */
const SEEN_MS = 200

function watchVisibility(notify: () => void) {
  document.addEventListener('visibilitychange', notify)
  return () => document.removeEventListener('visibilitychange', notify)
}

/**
 * Marks a place as read as far as `seen`, while the tab is visible. `line` is where the messages begin
 * that came while the reader was not looking; it stays after they are read.
 */
export function useUnread(place: Place, seen: number, away: boolean) {
  const { api } = useWorkspace()
  const visible = useSyncExternalStore(watchVisibility, () => document.visibilityState === 'visible')
  const first = useLive((state) => unreadIn(state, place)?.firstSeq)
  const [mark, setMark] = useState({ first, line: first })
  if (first !== mark.first) setMark({ first, line: mark.first === undefined && (away || !visible) ? first : mark.line })

  const { channelId, threadId } = place
  // An edit can mention somebody in a message that they have read, and a visitor has no unread messages at all.
  const mentioned = useLive(({ mentions }) =>
    mentions.findLast((mention) => placeKey(mention) === placeKey(place) && mention.seq <= seen),
  )
  useEffect(() => {
    if (!visible || !(mentioned || (first !== undefined && seen >= first))) return
    // After a failure the messages stay unread, and the next one to come into view marks them.
    const read = () =>
      api.channels.markRead({ channel: channelId, thread: threadId ?? undefined, seq: seen }).catch(() => {})
    const timer = setTimeout(read, SEEN_MS)
    return () => clearTimeout(timer)
  }, [api, channelId, threadId, visible, first, seen, mentioned])

  return { line: mark.line, dropLine: () => setMark({ first, line: undefined }) }
}
