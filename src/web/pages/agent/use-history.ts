import { useState } from 'react'
import type { MessagePage } from '../../../protocol/model.ts'
import { useDeletions, useLive, useWorkspace } from '../../state/context.ts'
import { merge } from '../../state/feed.ts'
import { applyWork } from '../../state/state.ts'
import { useAction } from '../../ui/hooks.ts'
import { useFollowing } from '../../ui/query.ts'

const PAGE = 20
const PAUSE_MS = 200

/** An agent's runs and messages in all of the reader's channels, with the newest kept up to date. */
export function useHistory(handle: string) {
  const { api, mirror } = useWorkspace()
  const deletions = useDeletions()
  const [history, setHistory] = useState<Omit<MessagePage, 'tasks'> & { deletions: number }>()
  const read = async (before?: number) => {
    const page = await mirror.fetch(
      () => api.agents.history({ handle, before, limit: PAGE }),
      (state, { tasks }) => applyWork(state, { runs: [], tasks }),
    )
    setHistory((last) => {
      // Older pages may hold a message that has been deleted since.
      const known = last && (before || last.deletions === deletions) ? last : { ...page, deletions }
      return {
        runs: merge(known.runs, page.runs),
        messages: merge(known.messages, page.messages),
        more: before ? page.more : known.more,
        deletions: known.deletions,
      }
    })
  }
  const activity = useLive(({ runs }) =>
    runs.flatMap((run) => (run.handle === handle ? `${run.seq}/${run.step}/${run.replyId}` : [])).join(),
  )
  const { problem } = useFollowing(read, [handle, deletions], activity, PAUSE_MS)
  const older = useAction(() => read(history?.runs[0]?.seq))
  return { history, problem: problem ?? older.problem, older }
}
