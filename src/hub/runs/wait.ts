import type { Hub } from '../core/hub.ts'
import { getRun, type RunRecord } from '../records/runs.ts'

/** The run once it meets a condition, or as it is when the time is up or the signal aborts. */
export async function runWhen(
  { store, feed, clock }: Hub,
  id: string,
  condition: (run: RunRecord) => boolean,
  limit?: { ms: number } | { signal?: AbortSignal },
): Promise<RunRecord> {
  const timeUp = new AbortController()
  const cancel = limit && 'ms' in limit ? clock.after(limit.ms, () => timeUp.abort()) : undefined
  try {
    const found = await feed.until(
      (change) => change.type === 'run' && change.run.id === id,
      () => getRun(store.db, id).then((run) => (condition(run) ? run : undefined)),
      limit && 'signal' in limit ? limit.signal : timeUp.signal,
    )
    return found ?? (await getRun(store.db, id))
  } finally {
    cancel?.()
  }
}
