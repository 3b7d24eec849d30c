import { Cron } from 'croner'
import { ProblemError } from '../../protocol/problem.ts'
import type { Schedule } from '../../protocol/schedule.ts'

const TIMES_SHOWN = 5

function parse({ cron, timeZone: timezone }: Pick<Schedule, 'cron' | 'timeZone'>): Cron {
  // The library would read a text with a colon as one date.
  if (cron.includes(':')) throw new ProblemError('cronInvalid', { cron })
  try {
    // When the clocks change, each time of day that the pattern names still comes exactly once.
    return new Cron(cron, { timezone, mode: '5-part', fixedTimeRule: 'no-wildcard' })
  } catch (error) {
    const { field, value } = error as { field?: string; value?: string }
    throw new ProblemError('cronInvalid', { cron }, field && `${field}: ${value}`)
  }
}

/** The first few times after `now`. */
export function nextTimes(timing: Pick<Schedule, 'cron' | 'timeZone'>, now: number): number[] {
  const times = parse(timing).nextRuns(TIMES_SHOWN, new Date(now))
  if (times.length === 0) throw new ProblemError('cronNever', { cron: timing.cron })
  return times.map(Number)
}
