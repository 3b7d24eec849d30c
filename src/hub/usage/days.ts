import { QUARTER_MS } from '../../protocol/usage.ts'

const DAY_MS = 86_400_000

/** The last `count` days in a time zone, as 2027-01-31, with the moment at which the first begins. */
export function lastDays(count: number, timeZone: string, now: number) {
  const format = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' })
  function dayOf(at: number): string {
    const { year, month, day } = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]))
    return `${year}-${month}-${day}`
  }
  const first = Date.parse(dayOf(now)) - (count - 1) * DAY_MS
  const nth = (index: number) => new Date(first + index * DAY_MS).toISOString().slice(0, 10)
  let since = first - DAY_MS
  while (dayOf(since) < nth(0)) since += QUARTER_MS
  return { days: Array.from({ length: count }, (_, index) => nth(index)), since, dayOf }
}
