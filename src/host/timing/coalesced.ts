/**
 * Returns a function that runs `task` after the run in progress, and resolves when that new run is over.
 * Calls that come while one waits share it. A failure is logged, and the next call tries again.
 */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve()
  let waiting = false
  return () => {
    if (waiting) return last
    waiting = true
    last = last
      .then(() => {
        waiting = false
        return task()
      })
      .catch(console.error)
    return last
  }
}
