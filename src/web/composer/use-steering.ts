import { useState } from 'react'
import type { Run } from '../../protocol/model.ts'
import { useLive } from '../state/context.ts'
import { isLive, type Place } from '../state/state.ts'

export interface Steering {
  /** The runs under way on the tasks of the composer's thread. */
  runs: Run[]
  /** The draft is to wait for them. */
  queue: boolean
  setQueue(queue: boolean): void
}

export function useSteering({ threadId }: Place): Steering {
  const [queue, setQueue] = useState(false)
  const runs = useLive(({ runs }) => {
    const ofThread = runs.filter((run) => threadId && [run.threadId, run.mentionId, run.replyId].includes(threadId))
    return runs.filter(
      (run) => isLive(run) && run.step !== 'queued' && ofThread.some(({ taskId }) => taskId === run.taskId),
    )
  })
  return { runs, queue, setQueue }
}
