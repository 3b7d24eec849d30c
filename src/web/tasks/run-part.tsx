import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import type { Task } from '../../protocol/task.ts'
import { DiffButton } from '../diff/diff-button.tsx'
import { LineCounts } from '../diff/line-counts.tsx'
import { PullLink } from './task-card.tsx'

/** What one run added to its task. It names the run's pull request where the task has gone on to another. */
export function RunPart({ run, task }: { run: Run; task: Task | undefined }) {
  const { t } = useTranslation()
  const { stat, pullRequest } = run.publication ?? {}
  if (!stat?.files) return null
  return (
    <p className="mt-1 flex flex-wrap items-center gap-x-2 text-faint text-xs">
      {t('task.runPart', { count: stat.files })}
      <LineCounts {...stat} />
      {pullRequest && pullRequest.url !== task?.change?.pullRequest?.url && <PullLink {...pullRequest} />}
      <DiffButton of={{ run }} />
    </p>
  )
}
