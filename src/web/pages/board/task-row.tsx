import { GitBranch, GitMerge, GitPullRequestArrow, GitPullRequestClosed } from 'lucide-react'
import { memo } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import { checkOf } from '../../../protocol/check.ts'
import { isWithheld } from '../../../protocol/comparison.ts'
import { awaitsReview, blockerOf, progressOf, type Task } from '../../../protocol/task.ts'
import type { Spend } from '../../../protocol/usage.ts'
import { reviewPath, taskPath } from '../../addresses.ts'
import { LineCounts } from '../../diff/line-counts.tsx'
import { Sign } from '../../pulls/signs.tsx'
import { useMend } from '../../requests/use-mend.ts'
import { useRequestSummary } from '../../requests/use-request-summary.ts'
import { useChannel, useLive, useOtherName } from '../../state/context.ts'
import { isAsk, mayAnswer } from '../../state/state.ts'
import { requestOf } from '../../tasks/standing.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { ExternalLink } from '../../ui/external-link.tsx'
import { useFormat } from '../../ui/format.ts'
import { Badge, Spinner } from '../../ui/status.tsx'
import { useCost } from '../../usage/cost.ts'
import { CollisionLine } from './collision-line.tsx'

export const rowLook =
  'relative flex [contain-intrinsic-size:auto_2.25rem] [content-visibility:auto] scroll-my-12 items-center gap-x-3 gap-y-2 px-3 py-2.5 @max-md:flex-wrap transition first:rounded-t-xl last:rounded-b-xl hover:bg-hover has-[[data-task]:focus-visible]:bg-accent-wash/60 has-[[data-task]:focus-visible]:outline-2 outline-accent -outline-offset-2'

const pullLooks = {
  unknown: [GitPullRequestArrow, 'text-accent'],
  open: [GitPullRequestArrow, 'text-accent'],
  merged: [GitMerge, 'text-plum'],
  closed: [GitPullRequestClosed, 'text-faint'],
} as const

function PullCell({ task }: { task: Task }) {
  const { t } = useTranslation()
  const { change, pull } = task
  if (!change) return null
  if (!change.pullRequest) {
    return (
      <>
        <GitBranch className="size-3.5 shrink-0 text-faint" />
        <span className="truncate">{t(progressOf(task) === 'pushed' ? 'board.pushed' : 'board.local')}</span>
      </>
    )
  }
  const { number, url } = change.pullRequest
  const state = pull?.state ?? 'unknown'
  const [Icon, ink] = pullLooks[state]
  const check = (['failed', 'pending', 'passed'] as const).find((kind) => pull?.checks[kind])
  const count = (check && pull?.checks[check]) ?? 0
  return (
    <>
      <ExternalLink href={url} className="relative flex items-center gap-1 rounded font-medium hover:underline">
        <Icon className={cx('size-3.5', ink)} />
        <span className="sr-only">{t('publication.pullRequest', { number })}</span>
        <span aria-hidden>#{number}</span>
      </ExternalLink>
      {state === 'merged' || state === 'closed' ? (
        <span className="truncate text-faint">{t(`pull.state.${state}`)}</span>
      ) : (
        check && (
          <span className="ml-1 flex min-w-0 items-center gap-1">
            <Sign kind={check} />
            <span className="truncate @max-3xl:sr-only">{t(`pull.${check}`, { count })}</span>
          </span>
        )
      )}
    </>
  )
}

/** The result of Thorp's own check, as opposed to the forge's checks. */
export function CheckMark({ task }: { task: Task }) {
  const { t } = useTranslation()
  const check = checkOf(task)
  if (check === 'none' || task.state === 'done') return null
  return (
    <span title={t(`taskCheck.${check}`)} className="flex shrink-0 items-center gap-1 text-soft text-xs">
      <Sign kind={check === 'running' ? 'pending' : check} />
      <span className="@max-3xl:sr-only">{t(`taskCheck.${check}`)}</span>
    </span>
  )
}

interface Props {
  task: Task
  spend: Spend | undefined
  now: number
  /** The board's filters, which a review keeps. */
  query: string
}

export const TaskRow = memo(function TaskRow({ task, spend, now, query }: Props) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const [format, cost, summaryOf] = [useFormat(), useCost(), useRequestSummary()]
  const { id, state, handle, channelId, change, pull, driver } = task
  const channel = useChannel(channelId)
  const owner = useOtherName(task.ownerId)
  const provider = useLive(
    ({ agents }) => agents.find((agent) => agent.channelId === channelId && agent.handle === handle)?.provider,
  )
  const request = useLive((live) => requestOf(live, task))
  const isMine = useLive((live) => request !== undefined && mayAnswer(live, request))
  const mend = useMend(task)
  const asks = request !== undefined && isAsk(request)
  const isAtRest = state === 'review' || (state === 'needs-you' && !asks && !driver)
  const href = isAtRest && change ? reviewPath(id) + query : taskPath(id)
  const blocker = isAtRest ? blockerOf(task) : null
  const title = task.title || t('task.untitled')
  const size = change?.stat?.files ? change.stat : null

  function nextAction() {
    const go = (to: string, label: 'answer' | 'review' | 'watch' | 'open') => ({
      children: t(`board.action.${label}`),
      onClick: () => navigate(to),
    })
    if (isAtRest && mend) return mend
    if (isMine && !blocker) return go('/desk', asks ? 'answer' : 'open')
    if (awaitsReview(task) || blocker) return go(href, 'review')
    return go(href, state === 'working' && !driver ? 'watch' : 'open')
  }

  return (
    <li className={rowLook}>
      <span className={cx('relative flex shrink-0', state === 'done' && 'opacity-60')}>
        <AgentAvatar provider={provider ?? 'acp'} />
        {state === 'working' && !driver && (
          <span className="absolute -right-1 -bottom-1 flex rounded-full bg-raised p-0.5">
            <Spinner className="size-3! text-accent" />
          </span>
        )}
      </span>
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-x-4 gap-y-1 @3xl:grid-cols-[minmax(0,1fr)_auto] @3xl:items-center">
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2">
            <Link
              href={href}
              data-task={id}
              className={cx(
                'truncate font-medium text-sm outline-none before:absolute before:inset-0',
                state === 'done' && 'text-soft',
              )}
            >
              {title}
            </Link>
            <CheckMark task={task} />
            {isWithheld(task) && <Badge>{t('compare.notChosen')}</Badge>}
            {driver && <Badge tone="wait">{t('takeover.state')}</Badge>}
            {blocker === 'conflict' && <Badge tone="danger">{t('pull.mergeability.conflict')}</Badge>}
            {state === 'review' && pull?.mergeability === 'draft' && <Badge>{t('pull.mergeability.draft')}</Badge>}
          </p>
          <p className="truncate text-faint text-xs">
            {[`@${handle}`, owner, channel && `#${channel.name}`].filter(Boolean).join(' · ')}
            {request && (
              <span className={cx('@max-3xl:block truncate @3xl:ml-2', asks ? 'text-wait' : 'text-danger')}>
                {summaryOf(request)}
              </span>
            )}
          </p>
        </div>
        <div className="flex shrink-0 items-center gap-x-3 whitespace-nowrap text-soft text-xs tabular-nums @max-3xl:flex-wrap @max-3xl:*:empty:hidden">
          <span className="text-right @3xl:w-24" title={size ? t('diff.files', { count: size.files }) : undefined}>
            {size && <LineCounts {...size} />}
          </span>
          <span className="flex items-center gap-1.5 @3xl:w-44 @3xl:pl-2">
            <PullCell task={task} />
          </span>
          <span className="text-right @3xl:min-w-14">{spend && spend.usd !== null && cost(spend)}</span>
          <time dateTime={new Date(task.createdAt).toISOString()} className="text-right text-faint @3xl:min-w-9">
            {format.age(now - task.createdAt)}
          </time>
        </div>
        <CollisionLine task={task} />
      </div>
      <div className={cx('flex shrink-0 justify-end @3xl:w-38', isAtRest && mend && '@max-md:basis-full')}>
        <Button
          size="sm"
          variant={state === 'done' || state === 'working' ? 'ghost' : 'secondary'}
          className="relative max-w-38"
          {...shortened(nextAction())}
        />
      </div>
    </li>
  )
})

const shortened = <Action extends { children: string }>(action: Action) => ({
  ...action,
  children: <span className="truncate">{action.children}</span>,
})
