import type { Reply } from './api.ts'

/** Enough for some dozens of open pull requests. */
const KEPT_REPLIES = 300
/** Polling leaves this share of the rate limit for opening pull requests, and for the person's own tools. */
const RESERVE = 0.1
/** A job's log may be stored a moment after the job has ended. */
const TRIES = 5
const DEFAULT_REST_MS = 60_000
const LONGEST_REST_MS = 3_600_000

/** What is remembered about one site for later requests. */
export function createMemory() {
  const replies = new Map<string, { etag: string; json: unknown }>()
  const facts = new Map<string, { value?: unknown; tries: number }>()
  let restUntil = 0

  return {
    recall: (url: string) => replies.get(url),

    keep(url: string, etag: string | null, json: unknown): void {
      replies.delete(url)
      if (etag) replies.set(url, { etag, json })
      const [oldest] = replies.keys()
      if (oldest && replies.size > KEPT_REPLIES) replies.delete(oldest)
    },

    /** Something that does not change, such as an ended job's log. Undefined while `read` gives none. */
    async once<Value>(key: string, read: () => Promise<Value | undefined>): Promise<Value | undefined> {
      const fact = facts.get(key) ?? { tries: 0 }
      facts.delete(key)
      facts.set(key, fact)
      const [oldest] = facts.keys()
      if (oldest && facts.size > KEPT_REPLIES) facts.delete(oldest)
      if (fact.value === undefined && fact.tries < TRIES) {
        fact.value = await read()
        fact.tries++
      }
      return fact.value as Value | undefined
    },

    /** How long polling has yet to wait. */
    restSeconds: () => Math.max(0, Math.ceil((restUntil - Date.now()) / 1000)),

    /** Reads a reply's rate limit headers. `refused` says that the limit has been hit. */
    heed({ headers }: Reply, refused: boolean): void {
      const figure = (name: string) =>
        Number(headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`) ?? Number.NaN)
      const low = figure('remaining') <= figure('limit') * RESERVE
      if (!low && !refused) return
      // The site's times are by its own clock.
      const now = Date.parse(headers.get('date') ?? '') || Date.now()
      const retry = headers.get('retry-after') ?? ''
      const waits = [Number(retry) * 1000, Date.parse(retry) - now, low ? figure('reset') * 1000 - now : 0]
      const wait = waits.find((ms) => ms > 0) ?? (refused ? DEFAULT_REST_MS : 0)
      restUntil = Math.max(restUntil, Date.now() + Math.min(wait, LONGEST_REST_MS))
    },
  }
}

export type Memory = ReturnType<typeof createMemory>
