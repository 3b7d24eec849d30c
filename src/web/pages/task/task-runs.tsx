import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../../protocol/model.ts'
import type { Task } from '../../../protocol/task.ts'
import { runPath } from '../../addresses.ts'
import { LineCounts } from '../../diff/line-counts.tsx'
import { TaskGrants } from '../../tasks/task-grants.tsx'
import { Facts } from '../../ui/facts.tsx'
import { useFormat } from '../../ui/format.ts'
import { RunBadge } from '../../ui/run-badge.tsx'
import { Section } from '../../ui/section.tsx'

/** Where a task's work is, and the runs that made it. */
export function TaskRuns({ task, runs }: { task: Task; runs: Run[] }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { change, worktree } = task
  const none = <span className="text-faint">{t('facts.none')}</span>
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <Section title={t('task.tab.runs')}>
        <ol className="-mx-2">
          {runs
            .filter(({ steering }) => !steering)
            .map((run) => (
              <li key={run.id}>
                <Link href={runPath(run.id)} className="block rounded-lg px-2 py-1.5 text-sm hover:bg-hover">
                  <span className="flex items-center gap-2">
                    <span className="truncate font-semibold">@{run.handle}</span>
                    <RunBadge run={run} />
                    <span className="ml-auto shrink-0 text-faint text-xs">{format.recent(run.createdAt)}</span>
                  </span>
                  <span className="flex gap-2 text-faint text-xs">
                    <span className="mr-auto truncate">{run.excerpt}</span>
                    {run.publication?.stat && <LineCounts {...run.publication.stat} />}
                  </span>
                </Link>
              </li>
            ))}
        </ol>
      </Section>
      <TaskGrants task={task} />
      <Section title={t('facts.work')}>
        <Facts
          facts={[
            [t('facts.branch'), change?.branch ?? none],
            [t('facts.base'), change?.baseBranch ?? runs[0]?.base?.branch ?? none],
            [t('task.worktree'), worktree ?? none],
          ]}
        />
      </Section>
    </div>
  )
}
