import { withFork } from '../git/fork.ts'
import type { RemoteView } from '../git/remotes.ts'
import { createRecent } from '../timing/recent.ts'
import type { Context } from './context.ts'
import type { Change } from './records.ts'
import { askRemote, isClosed } from './start.ts'
import type { Inspected } from './trust.ts'

/** What the remote and the forge say of a change. */
interface Answers {
  view: Promise<RemoteView | null> | null
  /** Null if it has no pull request, or the forge did not say. */
  closed: boolean | null
}

/** Asks about a task while a mention is typed, so that its run need not wait for the network. */
export function createPrefetch(context: Context) {
  const answers = createRecent<Answers>()

  async function ask(opened: Inspected, change: Change): Promise<Answers> {
    const repository = withFork(opened, change.fork)
    const view = askRemote(context, repository, 'look')
    const [closed] = await Promise.all([isClosed(context, repository, change).catch(() => null), view?.catch(() => {})])
    return { view, closed }
  }

  return {
    /** For a task that is at rest. The caller holds its lock. */
    start: (taskId: string, repository: Inspected, change: Change) =>
      answers.renew(taskId, () => ask(repository, change)),

    /** Serves one run. With nothing prefetched it asks now, since a script may have pushed just before its mention. */
    take(taskId: string, repository: Inspected, change: Change): Promise<Answers> {
      const fetched = answers.get(taskId)
      answers.forget(taskId)
      return fetched ?? ask(repository, change)
    },

    forget: answers.forget,
  }
}

export type Prefetch = ReturnType<typeof createPrefetch>
