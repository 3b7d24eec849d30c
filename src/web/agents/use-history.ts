import { useCallback, useState } from 'react'
import type { MessagePage } from '../../protocol/model.ts'
import { useDeletions, useLive, useWorkspace } from '../state/context.ts'
import { merge } from '../state/feed.ts'
import { applyWork } from '../state/state.ts'
import { useAction, useFollowing } from '../ui/hooks.ts'

const PAGE = 20
const PAUSE_MS = 200

/** An agent's runs and messages in all of the reader's channels, with the newest kept up to date. */
export function useHistory(handle: string) {
  const { api, mirror } = useWorkspace()
  const [history, setHistory] = useState<Omit<MessagePage, 'tasks'>>()
  const read = useCallback(
    async (before?: number) => {
      const page = await mirror.fetch(
        () => api.agents.history({ handle, before, limit: PAGE }),
        (state, { tasks }) => applyWork(state, { runs: [], tasks }),
      )
      setHistory((known = page) => ({
        runs: merge(known.runs, page.runs),
        messages: merge(known.messages, page.messages),
        more: before ? page.more : known.more,
      }))
    },
    [api, mirror, handle],
  )
  const activity = useLive(({ runs }) =>
    runs.flatMap((run) => (run.handle === handle ? `${run.seq}/${run.step}/${run.replyId}` : [])).join(),
  )
  const { problem } = useFollowing(read, `${activity} ${useDeletions()}`, PAUSE_MS)
  const older = useAction(() => read(history?.runs[0]?.seq))
  return { history, problem: problem ?? older.problem, older }
}
