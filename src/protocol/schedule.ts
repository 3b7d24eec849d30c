import type { Problem } from './problem.ts'

export type * from './schedule-shapes.ts'

/** A schedule pauses when its work has failed this many times in a row. */
export const FAILURES_BEFORE_PAUSE = 3

/** The id of the schedule whose pause a problem at the desk tells of. */
export const pausedScheduleOf = ({ params }: Problem): string | undefined => params?.scheduleId?.toString()
