import { expect, test } from 'vitest'
import { lastDays } from './days.ts'

test.each([
  ['UTC', '2027-01-02T05:00Z', '2027-01-01', '2027-01-01T00:00Z'],
  ['America/Los_Angeles', '2027-01-02T05:00Z', '2026-12-31', '2026-12-31T08:00Z'],
  ['Asia/Kathmandu', '2027-01-02T18:15Z', '2027-01-02', '2027-01-01T18:15Z'],
  ['Pacific/Kiritimati', '2027-01-02T10:00Z', '2027-01-02', '2027-01-01T10:00Z'],
  // The clocks go forward on the first of these two days.
  ['Europe/Paris', '2027-03-28T22:30Z', '2027-03-28', '2027-03-27T23:00Z'],
])('two days in %s', (timeZone, now, first, start) => {
  const { days, since, dayOf } = lastDays(2, timeZone, Date.parse(now))
  expect(days).toEqual([first, dayOf(Date.parse(now))])
  expect(since).toBe(Date.parse(start))
})
