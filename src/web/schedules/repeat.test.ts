import { expect, test } from 'vitest'
import { cronOf, repeatOf } from './repeat.ts'

test.each([
  ['@hourly', 'hourly', '0 * * * *'],
  ['@Daily', 'daily', '0 0 * * *'],
  ['05 09 * * MON-FRI', 'weekdays', '5 9 * * 1-5'],
  ['30 18 * * 7', 'weekly', '30 18 * * 0'],
  ['0 9 15 * *', 'monthly', '0 9 15 * *'],
  ...['0 9 31 * *', '0 9 1 * 1', '0 9 L * *', '0 9 * JAN *', '*/5 * * * *', '@yearly'].map((it) => [
    it,
    'custom',
    undefined,
  ]),
])('%s is %s in the form, and keeps its meaning', (cron, kind, saved) => {
  const repeat = repeatOf(String(cron))
  expect([repeat.kind, cronOf(repeat)]).toEqual([kind, saved])
})
