import {
  ArrowUpRight,
  ChevronRight,
  GitBranch,
  GitMerge,
  GitPullRequestArrow,
  GitPullRequestClosed,
  RotateCw,
  Upload,
} from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { isWithheld } from '../../protocol/comparison.ts'
import type { PullRequest } from '../../protocol/git.ts'
import { hasUnpushed, isPublishable, progressOf, type Task } from '../../protocol/task.ts'
import { taskPath } from '../addresses.ts'
import { DiffButton } from '../diff/diff-button.tsx'
import { LineCounts } from '../diff/line-counts.tsx'
import { useChannel, useLive, useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { ExternalLink } from '../ui/external-link.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemText } from '../ui/problem.tsx'
import { Badge } from '../ui/status.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { BranchLine } from './branch-line.tsx'
import { ComparisonBar } from './comparison-bar.tsx'
import { DriverBar, TakeOverMenu } from './take-over.tsx'
import { TaskApp } from './task-app.tsx'
import { TaskCheck } from './task-check.tsx'
import { TaskCollisions } from './task-collisions.tsx'

const PullStatus = lazily(async () => (await import('../pulls/pull-status.tsx')).PullStatus)

const looks = {
  branch: [GitBranch, 'bg-press text-soft'],
  open: [GitPullRequestArrow, 'bg-accent-wash text-accent'],
  merged: [GitMerge, 'bg-plum/12 text-plum'],
  closed: [GitPullRequestClosed, 'bg-press text-soft'],
} as const

export function PullLink({ url, number }: PullRequest) {
  const { t } = useTranslation()
  return (
    <ExternalLink href={url} className="inline-flex items-center gap-0.5 rounded hover:underline">
      {t('publication.pullRequest', { number })}
      <ArrowUpRight className="size-3.5 text-faint" />
    </ExternalLink>
  )
}

/** Why the work is not all in its pull request, and for its owner, the way to get it there. */
function Publishing({ task }: { task: Task }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const mine = useLive(({ me }) => me.id === task.ownerId)
  const busy = useLive(({ runs }) => runs.some((run) => run.taskId === task.id && isLive(run)))
  const keepLocal = useChannel(task.channelId)?.keepLocal
  const publish = useAction(() => api.tasks.publish({ id: task.id }), useProblemToast())
  const problem = task.problem?.code === 'keptLocal' && !keepLocal ? null : task.problem
  const waits = !task.held && !busy && !keepLocal && (problem ? isPublishable(task) : hasUnpushed(task))
  if (!problem && !waits) return null
  const isRefused = problem?.code === 'hookRefused'
  return (
    <div className="flex flex-wrap items-start gap-x-3 gap-y-2 border-t bg-sunken px-3 py-2.5 text-sm text-soft">
      <div className="min-w-0 flex-1 basis-60 self-center">
        {problem ? <ProblemText problem={problem} /> : t(task.change?.pushed ? 'task.partlyPushed' : 'task.unpushed')}
      </div>
      {mine && waits && (
        <Button
          size="sm"
          icon={problem && !isRefused ? RotateCw : Upload}
          busy={publish.busy}
          onClick={() => publish.run()}
        >
          {t(isRefused ? 'task.publishAnyway' : problem ? 'retry' : 'task.publish')}
        </Button>
      )}
    </div>
  )
}

/** A task's whole change, and how far it has got. With `linked`, it leads to the task's page. `compared`: it is shown in its comparison. */
export function TaskCard({ task, linked, compared }: { task: Task; linked?: boolean; compared?: boolean }) {
  const { t } = useTranslation()
  const { change, pull } = task
  if (!change) {
    return (
      <>
        <TaskCollisions task={task} className="mt-2 mb-1 max-w-160 rounded-xl border border-line-strong bg-raised" />
        <DriverBar task={task} className="mt-2 mb-1 max-w-160 rounded-xl border border-wait-fill/40" />
      </>
    )
  }
  const { stat, pullRequest } = change
  const progress = progressOf(task)
  const ended = pull?.state === 'merged' || pull?.state === 'closed' ? pull.state : null
  const [Icon, tint] = looks[pullRequest ? (ended ?? 'open') : 'branch']
  return (
    <section
      aria-label={t('publication.label')}
      className="@container mt-2 mb-1 max-w-160 overflow-hidden rounded-xl border border-line-strong bg-raised shadow-card"
    >
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 p-2.5 pr-3">
        <span className={cx('grid size-9 shrink-0 place-items-center rounded-lg', tint)}>
          <Icon className="size-4.5" />
        </span>
        <div className="min-w-0 flex-1 basis-44">
          <p className="flex flex-wrap items-center gap-x-2 font-semibold text-sm leading-4.5">
            {pullRequest ? <PullLink {...pullRequest} /> : t(`publication.${progress}`)}
            {ended && <Badge>{t(`pull.state.${ended}`)}</Badge>}
            {pullRequest && progress !== 'opened' && (
              <Badge tone="wait">{t(task.held ? 'publication.held' : 'task.unpushedBadge')}</Badge>
            )}
          </p>
          <BranchLine task={task} change={change} />
        </div>
        <div className="flex items-center gap-1.5 @max-md:w-full @max-md:flex-wrap">
          {stat && (
            <p className="mr-auto flex gap-2 pr-1.5 text-faint text-xs @max-xs:w-full">
              {t('diff.files', { count: stat.files })}
              <LineCounts {...stat} />
            </p>
          )}
          <DiffButton of={{ task }} />
          {linked && <TakeOverMenu task={task} />}
          {linked && (
            <Link
              href={taskPath(task.id)}
              aria-label={t('task.open')}
              title={t('task.open')}
              className="-mr-1.5 grid size-7 place-items-center rounded-md text-faint pointer-coarse:size-11 hover:bg-press hover:text-ink"
            >
              <ChevronRight />
            </Link>
          )}
        </div>
      </div>
      <TaskCheck task={task} />
      <TaskCollisions task={task} className="border-t" />
      {pull && <PullStatus task={task} pull={pull} />}
      <TaskApp task={task} />
      {task.driver ? <DriverBar task={task} className="border-t" /> : !isWithheld(task) && <Publishing task={task} />}
      {task.comparison && isWithheld(task) && !compared && (
        <ComparisonBar comparison={task.comparison} className="border-t" />
      )}
    </section>
  )
}
