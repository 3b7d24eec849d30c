import type { Run } from './model.ts'

export type * from './allowance-shapes.ts'

/** Whether a usage limit is what ended a run. */
export const isAtLimit = ({ step, problem }: Pick<Run, 'step' | 'problem'>): boolean =>
  step === 'ended' && (problem?.code === 'usageLimit' || problem?.code === 'usageLimitUntil')

type Turn = Pick<Run, 'taskId' | 'seq' | 'endedAt'>

/** Whether `other` continued the task after `run`. A mention that only steered `run` does not count. */
export const goesOnFrom = (run: Turn, other: Turn): boolean =>
  other.taskId === run.taskId && other.seq > run.seq && other.endedAt !== run.endedAt
