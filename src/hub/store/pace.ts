import { setImmediate as nextTurn } from 'node:timers/promises'

/** How long paced work may go on within one turn of the event loop. */
const STINT_MS = 5

let stint: { began: number; over: Promise<void> } | undefined

/** Await this between the steps of CPU-bound work. It yields to the event loop once the work has run for too long. */
export function pace(): Promise<void> | undefined {
  stint ??= { began: performance.now(), over: nextTurn().then(() => (stint = undefined)) }
  return performance.now() - stint.began > STINT_MS ? stint.over : undefined
}

const ITEMS_AT_ONCE = 100

/** `map`, for a list that can be very long. */
export async function mapPaced<Item, Result>(items: Item[], change: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = []
  for (const item of items) if (results.push(change(item)) % ITEMS_AT_ONCE === 0) await pace()
  return results
}

/** The last `limit` rows of a long list, or all, oldest first. `readPage` gives the newest before a `seq`, newest first. */
export async function readBackwards<Row extends { seq: number }>(
  limit: number | undefined,
  readPage: (count: number, before: number) => Promise<Row[]>,
): Promise<Row[]> {
  const found: Row[] = []
  for (let left = limit ?? Infinity; left > 0; left -= ITEMS_AT_ONCE) {
    const page = await readPage(Math.min(ITEMS_AT_ONCE, left), found.at(-1)?.seq ?? Number.MAX_SAFE_INTEGER)
    found.push(...page)
    if (page.length < ITEMS_AT_ONCE) break
    await pace()
  }
  return found.reverse()
}
