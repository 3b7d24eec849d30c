import { ArrowUpRight, GitBranch, GitMerge, GitPullRequestArrow, GitPullRequestClosed, RotateCw } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { ExternalLink } from '../ui/external-link.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemText } from '../ui/problem.tsx'
import { Badge } from '../ui/status.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { DiffButton } from './diff-button.tsx'
import { LineCounts } from './line-counts.tsx'

const PullStatus = lazily(async () => (await import('../pulls/pull-status.tsx')).PullStatus)

const looks = {
  branch: [GitBranch, 'bg-press text-soft'],
  open: [GitPullRequestArrow, 'bg-accent-wash text-accent'],
  merged: [GitMerge, 'bg-plum/12 text-plum'],
  closed: [GitPullRequestClosed, 'bg-press text-soft'],
} as const

/** How far a run's change got, under its final reply. */
export function PublicationCard({ run }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const mine = useLive(({ me }) => me.id === run.ownerId)
  const retry = useAction(() => api.runs.publish({ id: run.id }), useProblemToast())
  if (!run.publication) return null
  const { state, branch, stat, pullRequest, problem } = run.publication
  if (state === 'none' && !problem) return null
  const opened = state === 'opened' && pullRequest
  const ended = run.pull?.state === 'merged' || run.pull?.state === 'closed' ? run.pull.state : null
  const [Icon, tint] = looks[opened ? (ended ?? 'open') : 'branch']
  const link = pullRequest && (
    <ExternalLink href={pullRequest.url} className="inline-flex items-center gap-0.5 rounded hover:underline">
      {t('publication.pullRequest', { number: pullRequest.number })}
      <ArrowUpRight className="size-3.5 text-faint" />
    </ExternalLink>
  )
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
            {link ?? t(`publication.${state}`)}
            {link && !opened && <Badge tone="wait">{t(`publication.${state}`)}</Badge>}
            {ended && <Badge>{t(`pull.state.${ended}`)}</Badge>}
          </p>
          <p title={branch ?? undefined} className="truncate text-faint text-xs">
            {branch}
          </p>
        </div>
        {stat && (
          <div className="flex items-center justify-between gap-3 @max-md:w-full">
            <p className="flex gap-2 text-faint text-xs">
              {t('diff.files', { count: stat.files })}
              <LineCounts {...stat} />
            </p>
            <DiffButton run={run} />
          </div>
        )}
      </div>
      {run.pull && <PullStatus run={run} pull={run.pull} />}
      {problem && (
        <div className="flex flex-wrap items-start gap-x-3 gap-y-2 border-t bg-sunken px-3 py-2.5 text-sm text-soft">
          <div className="min-w-0 flex-1 basis-60 self-center">
            <ProblemText problem={problem} />
          </div>
          {mine && state !== 'held' && problem.code !== 'forgeUnknown' && (
            <Button
              size="sm"
              icon={RotateCw}
              busy={retry.busy || run.step === 'publishing'}
              onClick={() => retry.run()}
            >
              {t('retry')}
            </Button>
          )}
        </div>
      )}
    </section>
  )
}
