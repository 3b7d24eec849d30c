import type { Run } from './model.ts'

export type * from './allowance-shapes.ts'

/** Whether a usage limit is what ended a run. */
export const isAtLimit = ({ step, problem }: Pick<Run, 'step' | 'problem'>): boolean =>
  step === 'ended' && (problem?.code === 'usageLimit' || problem?.code === 'usageLimitUntil')

type Turn = Pick<Run, 'taskId' | 'seq' | 'endedAt'>

/** Whether another run has taken a run's task up after it. A mention that steered it ends along with it. */
export const goesOnFrom = (run: Turn, other: Turn): boolean =>
  other.taskId === run.taskId && other.seq > run.seq && other.endedAt !== run.endedAt
