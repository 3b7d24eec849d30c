import { useRef, useState } from 'react'
import type { History } from '../../protocol/village.ts'
import { useWorkspace } from '../state/context.ts'
import { useAction } from '../ui/hooks.ts'
import { useFollowing } from '../ui/query.ts'

const PAGE = 200
const PAUSE_MS = 250

/** The end of a session's conversation. What is new is fetched when `version` changes, and earlier pages on request. */
export function useConversation(id: string, version: unknown) {
  const { api } = useWorkspace()
  const latest = useRef<History>(null)
  const read = async () => {
    for (;;) {
      const known = latest.current
      const after = known?.entries.at(-1)?.seq
      const page = await api.sessions.history({ id, after, limit: PAGE })
      if (!known || after === undefined) latest.current = page
      else if (page.entries.length > 0) latest.current = { ...known, entries: [...known.entries, ...page.entries] }
      if (after === undefined || !page.more) return latest.current
    }
  }
  const { value, problem } = useFollowing(read, [id], version, PAUSE_MS)
  const [earlier, setEarlier] = useState<History | null>(null)
  const older = useAction(async () => {
    const before = (earlier?.entries[0] ?? value?.entries[0])?.seq
    const { entries, more } = await api.sessions.history({ id, before, limit: PAGE })
    setEarlier({ entries: [...entries, ...(earlier?.entries ?? [])], more })
  })
  return {
    entries: value && (earlier ? [...earlier.entries, ...value.entries] : value.entries),
    older: (earlier ?? value)?.more ? older : null,
    problem: problem ?? older.problem,
  }
}
