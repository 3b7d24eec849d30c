import { type Problem, type ProblemCode, toProblem } from '../../protocol/problem.ts'

export const RETRY_MS = 3000

/** Calls `retry` in a while if `problem` is that Thorp is out of reach, and then returns the way to cancel that. */
export function retryLater(problem: Problem | null | undefined, retry: () => void) {
  if (problem?.code !== 'unreachable') return undefined
  const timer = setTimeout(retry, RETRY_MS)
  return () => clearTimeout(timer)
}

/** Makes a call until Thorp has answered it. */
export const untilAnswered = <Value>(call: () => Promise<Value>): Promise<Value> =>
  call().catch(
    (error) =>
      new Promise(
        (resolve, reject) => retryLater(toProblem(error), () => resolve(untilAnswered(call))) ?? reject(error),
      ),
  )

const PASSING: ProblemCode[] = [
  'unreachable',
  'hostOffline',
  'folderMissing',
  'folderUnreadable',
  'folderUnmapped',
  'folderUnapproved',
  'setupUnapproved',
  'notRepository',
  'noCommits',
]

/** Whether a problem is fixed outside the app, so that only asking again shows that it is over. */
export const mayPass = (problem: Problem | undefined) => problem !== undefined && PASSING.includes(problem.code)
