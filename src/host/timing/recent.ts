export const FRESH_MS = 10_000
const RENEW_MS = 3000

/** Caches slow answers for `FRESH_MS`. A failure is cached too, so that nobody waits for the same timeout twice. */
export function createRecent<Answer>() {
  const ended = new Map<string, { answer: Promise<Answer>; at: number }>()
  const asking = new Map<string, Promise<Answer>>()
  const ageOf = (key: string) => Date.now() - (ended.get(key)?.at ?? 0)

  function keep(key: string, answer: Promise<Answer>): Promise<Answer> {
    const end = () => {
      if (asking.get(key) !== answer) return
      asking.delete(key)
      for (const other of ended.keys()) if (ageOf(other) >= FRESH_MS) ended.delete(other)
      ended.set(key, { answer, at: Date.now() })
    }
    answer.then(end, end)
    asking.set(key, answer)
    return answer
  }

  return {
    keep,
    /** The answer that is fresh, or else the one under way. */
    get: (key: string) => (ageOf(key) < FRESH_MS ? ended.get(key)?.answer : asking.get(key)),
    /** Refreshes the answer in the background if it would expire before the next call of this. */
    renew(key: string, ask: () => Promise<Answer>): void {
      if (!asking.has(key) && ageOf(key) > RENEW_MS) void keep(key, ask())
    },
    forget(key: string): void {
      ended.delete(key)
      asking.delete(key)
    },
  }
}
