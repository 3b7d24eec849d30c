import type { Task } from '../../../protocol/task.ts'

/** The forge will merge it by itself. */
export const mergesLater = ({ pull }: Task): boolean => pull?.queue === 'queued' || pull?.autoMerge === 'on'

export const awaitsReview = (task: Task): boolean => task.state === 'review' && !mergesLater(task)
