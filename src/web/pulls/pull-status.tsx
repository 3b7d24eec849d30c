import { ChevronRight, CornerDownRight, Eye, GitMerge, RotateCw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { PullReport } from '../../protocol/pulls.ts'
import type { Task } from '../../protocol/task.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useAction } from '../ui/hooks.ts'
import { useOverlay } from '../ui/overlay.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { MergeNotice } from './merge-notice.tsx'
import { PullItems } from './pull-items.tsx'
import { Sign, type SignKind } from './signs.tsx'

const MergeSheet = lazily(async () => (await import('./merge-sheet.tsx')).MergeSheet)

/** The most urgent status of its checks, of its reviews and of its merge. */
function useSummary({ state, checks, reviews, mergeability }: PullReport): [SignKind, string][] {
  const { t } = useTranslation()
  const check = (['failed', 'pending', 'passed'] as const).find((kind) => checks[kind] > 0)
  const verdict = (['changes', 'approved', 'comment'] as const).find((kind) => reviews[kind] > 0)
  const summary: [SignKind, string][] = []
  if (check) summary.push([check, t(`pull.${check}`, { count: checks[check] })])
  if (verdict) summary.push([verdict, t(`pull.verdict.${verdict}`)])
  if (state === 'open' && mergeability !== 'ready' && mergeability !== 'unknown') {
    summary.push([mergeability === 'conflict' ? 'failed' : 'skipped', t(`pull.mergeability.${mergeability}`)])
  }
  return summary
}

/** A pull request's checks, reviews and merge, at the foot of its card. */
export function PullStatus({ task, pull }: { task: Task; pull: PullReport }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const show = useOverlay()
  const toast = useProblemToast()
  const { post } = useRights(task.channelId)
  const mine = useLive(({ me }) => me.id === task.ownerId)
  const [expanded, setExpanded] = useState(false)
  const refresh = useAction(() => api.pulls.refresh({ id: task.id }), toast)
  const hand = useAction(() => api.pulls.handOver({ id: task.id }), toast)
  const ready = useAction(() => api.pulls.ready({ id: task.id }), toast)
  const summary = useSummary(pull)
  const { state, head, problem, mergeability, queue } = pull
  const mayMerge = mergeability !== 'conflict' && mergeability !== 'draft' && queue !== 'queued'
  const hasItems = Object.values({ ...pull.checks, ...pull.reviews }).some(Boolean)
  if (state === 'merged' && !hasItems) return null
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 border-t py-1.5 pr-3 pl-1.5">
        <button
          type="button"
          aria-expanded={hasItems ? expanded : undefined}
          disabled={!hasItems}
          className="flex min-h-7 grow items-center gap-1.5 rounded-md px-1.5 py-0.5 text-left text-sm text-soft enabled:hover:bg-hover max-sm:basis-0"
          onClick={() => setExpanded(!expanded)}
        >
          {hasItems && (
            <ChevronRight className={cx('size-3.5 shrink-0 text-faint transition', expanded && 'rotate-90')} />
          )}
          <span className="flex flex-wrap gap-x-3 gap-y-0.5">
            {summary.map(([kind, text]) => (
              <span key={text} className="flex items-center gap-1.5">
                <Sign kind={kind} />
                {text}
              </span>
            ))}
            {summary.length === 0 && (
              <span className="text-faint">{t(hasItems || problem ? 'pull.details' : 'pull.quiet')}</span>
            )}
          </span>
        </button>
        {state !== 'merged' && (
          <IconButton label={t('pull.refresh')} icon={RotateCw} busy={refresh.busy} onClick={() => refresh.run()} />
        )}
        <div
          className={cx(
            'ml-auto flex flex-wrap items-center justify-end gap-1.5 empty:hidden',
            pull.waiting > 0 && 'max-sm:basis-full',
          )}
        >
          {post && pull.waiting > 0 && (
            <Button size="sm" variant="primary" icon={CornerDownRight} busy={hand.busy} onClick={() => hand.run()}>
              {t('pull.handTo', { handle: pull.handle })}
            </Button>
          )}
          {post && mine && state === 'open' && pull.mergeability === 'draft' && (
            <Button size="sm" icon={Eye} busy={ready.busy} onClick={() => ready.run()}>
              {t('branches.ready')}
            </Button>
          )}
          {post && mine && state === 'open' && head && mayMerge && (
            <Button
              size="sm"
              icon={GitMerge}
              onClick={() => show((close) => <MergeSheet task={task} pull={pull} commit={head} onClose={close} />)}
            >
              {t('pull.merge')}
            </Button>
          )}
        </div>
      </div>
      {expanded && hasItems && <PullItems task={task} pull={pull} />}
      {state === 'open' && <MergeNotice task={task} pull={pull} />}
      {problem && (
        <div role="status" className="border-t bg-wait-wash px-3 py-2 text-sm text-soft">
          <ProblemText problem={problem} />
        </div>
      )}
    </>
  )
}
