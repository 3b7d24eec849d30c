import { useRef, useState } from 'react'
import type { History } from '../../protocol/village.ts'
import { useWorkspace } from '../state/context.ts'
import { useAction } from '../ui/hooks.ts'
import { useFollowing } from '../ui/query.ts'

const PAGE = 200
const PAUSE_MS = 250

/**
 * The end of a session's conversation, or the pages around the `linked` entry. Earlier and later pages are fetched on
 * request. Once the end is among them, what is new is fetched when `version` changes.
 */
export function useConversation(id: string, linked: number | undefined, version: unknown) {
  const { api } = useWorkspace()
  /** `behind` is how many pages after the linked one it had when it stopped short of the end. */
  const latest = useRef<History & { behind?: number }>(null)
  const [pages, setPages] = useState(1)
  const read = async () => {
    for (;;) {
      const known = latest.current
      if (known?.behind === pages) return known
      const after = known?.entries.at(-1)?.seq
      const page = await api.sessions.history({
        id,
        after,
        before: known ? undefined : linked && linked + 1,
        limit: PAGE,
      })
      if (!known || after === undefined) {
        latest.current = { ...page, behind: linked && page.entries.length > 0 ? 0 : undefined }
        if (latest.current.behind === undefined) return latest.current
        continue
      }
      const entries = page.entries.length > 0 ? [...known.entries, ...page.entries] : known.entries
      latest.current = {
        entries,
        more: known.more,
        behind: page.more && known.behind !== undefined ? pages : undefined,
      }
      if (!page.more) return latest.current
    }
  }
  const { value, problem } = useFollowing(read, [id], `${version} ${pages}`, PAUSE_MS)
  const [earlier, setEarlier] = useState<History | null>(null)
  const older = useAction(async () => {
    const before = (earlier?.entries[0] ?? value?.entries[0])?.seq
    const { entries, more } = await api.sessions.history({ id, before, limit: PAGE })
    setEarlier({ entries: [...entries, ...(earlier?.entries ?? [])], more })
  })
  return {
    entries: value && (earlier ? [...earlier.entries, ...value.entries] : value.entries),
    older: (earlier ?? value)?.more ? older : null,
    newer: value?.behind ? { run: () => setPages(pages + 1), busy: value.behind < pages } : null,
    problem: problem ?? older.problem,
  }
}
