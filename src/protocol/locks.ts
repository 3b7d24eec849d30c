/** Runs `job` after every earlier job with the same key has ended. */
export type Locks = <T>(key: string, job: () => Promise<T>) => Promise<T>

export function createLocks(): Locks {
  const lasts = new Map<string, Promise<unknown>>()
  return (key, job) => {
    const result = (lasts.get(key) ?? Promise.resolve()).then(job)
    const forget = () => lasts.get(key) === last && lasts.delete(key)
    const last: Promise<unknown> = result.then(forget, forget)
    lasts.set(key, last)
    return result
  }
}
