import type { SetupProgress } from '../../protocol/setup-shapes.ts'

export type Report = (progress: SetupProgress) => void

/** How far the setups that somebody waits for have got. A key is that of a source, or a task's id. */
export function createProgress() {
  const jobs = new Set<{ key: string; progress?: SetupProgress }>()
  return {
    async track<T>(key: string, work: (report: Report) => Promise<T>): Promise<T> {
      const job: { key: string; progress?: SetupProgress } = { key }
      jobs.add(job)
      return work((progress) => {
        job.progress = progress
      }).finally(() => jobs.delete(job))
    },
    /** Several runs may wait for one install, so each is shown the oldest. */
    of: (key: string) => [...jobs].find((job) => job.key === key && job.progress)?.progress,
  }
}

export type Progress = ReturnType<typeof createProgress>
