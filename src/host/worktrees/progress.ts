import { stripVTControlCharacters } from 'node:util'
import type { SetupProgress } from '../../protocol/setup-shapes.ts'
import { redact } from '../git/address.ts'
import { wholeLines } from '../os/program.ts'
import type { Secrets } from '../secrets/known.ts'

const LINES_SHOWN = 6

export type Report = (progress: SetupProgress) => void

/** How far the setups that somebody waits for have got. A key is that of a source, or a task's id. */
export function createProgress(secrets: Secrets) {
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
    of(key: string): SetupProgress | undefined {
      const progress = [...jobs].find((job) => job.key === key && job.progress)?.progress
      if (!progress) return undefined
      const output = wholeLines(progress.output)
      // A line that is not finished may end in a part of a password.
      const finished = output.slice(0, Math.max(output.lastIndexOf('\n'), output.lastIndexOf('\r')) + 1)
      const lines = redact(secrets.hide(stripVTControlCharacters(finished)))
        .split('\n')
        .flatMap((line) => line.trimEnd().split('\r').at(-1) || [])
      return { ...progress, output: lines.slice(-LINES_SHOWN).join('\n') }
    },
  }
}

export type Progress = ReturnType<typeof createProgress>
