import { limits } from '../../protocol/limits.ts'
import { ProblemError } from '../../protocol/problem.ts'

const MINUTE_MS = 60_000

type Kind = keyof typeof limits.perMinute

/** Counts what each caller does, a minute at a time. What it refuses does not count. */
export function createRates(now: () => number) {
  const counts = new Map<string, number>()
  let began = Number.NEGATIVE_INFINITY

  return {
    /** Throws if this would take `who` past the limit. */
    count(kind: Kind, who = '', text = ''): void {
      // The clock may also have been set back.
      if (Math.abs(now() - began) >= MINUTE_MS) {
        began = now()
        counts.clear()
      }
      const [key, limit] = [`${kind} ${who}`, limits.perMinute[kind]]
      const total = (counts.get(key) ?? 0) + (Math.ceil(text.length / limits.lengthPerCount) || 1)
      if (total > limit) throw new ProblemError(kind === 'wrongCodes' ? 'tooManyCodes' : 'tooFast', { limit })
      counts.set(key, total)
    },
  }
}

export type Rates = ReturnType<typeof createRates>
