/** The usual cron patterns, as a form holds them. Any other is `custom`. */
export const repeatKinds = ['hourly', 'daily', 'weekdays', 'weekly', 'monthly', 'custom'] as const

export interface Repeat {
  kind: (typeof repeatKinds)[number]
  /** As `09:00`. */
  time: string
  /** 0 is Sunday. */
  weekday: number
  day: number
}

/** Every month has these days. */
export const DAYS_IN_MONTH = 28

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat']
const NAMED = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
])

export function repeatOf(cron: string): Repeat {
  const usual = { time: '09:00', weekday: 1, day: 1 }
  const typed = cron.toLowerCase()
  const pattern = (NAMED.get(typed) ?? typed).replace(/[a-z]+/g, (name) => String(WEEKDAYS.indexOf(name)))
  if (pattern === '0 * * * *') return { ...usual, kind: 'hourly' }
  const [, minute, hour, day, weekday] = /^(\d\d?) (\d\d?) (\*|\d+) \* (\*|\d|1-5)$/.exec(pattern) ?? []
  if (!minute || !hour) return { ...usual, kind: 'custom' }
  const at = { ...usual, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` }
  if (day !== '*')
    return weekday === '*' && Number(day) <= DAYS_IN_MONTH
      ? { ...at, kind: 'monthly', day: Number(day) }
      : { ...at, kind: 'custom' }
  if (weekday === '*') return { ...at, kind: 'daily' }
  return weekday === '1-5' ? { ...at, kind: 'weekdays' } : { ...at, kind: 'weekly', weekday: Number(weekday) % 7 }
}

/** Undefined for a custom pattern, or while the time is not filled in. */
export function cronOf({ kind, time, weekday, day }: Repeat): string | undefined {
  if (kind === 'hourly') return '0 * * * *'
  if (kind === 'custom' || !time) return undefined
  const [hour, minute] = time.split(':').map(Number)
  const days = { daily: '* * *', weekdays: '* * 1-5', weekly: `* * ${weekday}`, monthly: `${day} * *` }[kind]
  return `${minute} ${hour} ${days}`
}
