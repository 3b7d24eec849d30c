import { Columns2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import type { Task } from '../../../protocol/task.ts'
import type { Spend } from '../../../protocol/usage.ts'
import { comparisonPath } from '../../addresses.ts'
import { LineCounts } from '../../diff/line-counts.tsx'
import { useRequestSummary } from '../../requests/use-request-summary.ts'
import { useChannel, useLive } from '../../state/context.ts'
import { isAsk } from '../../state/state.ts'
import { requestOf } from '../../tasks/standing.ts'
import { Button } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { useFormat } from '../../ui/format.ts'
import { Badge, Spinner } from '../../ui/status.tsx'
import { useCost } from '../../usage/cost.ts'
import { CheckMark, rowLook } from './task-row.tsx'

function Entry({ taskId, handle, spend }: { taskId: string; handle: string; spend: Spend | undefined }) {
  const { t } = useTranslation()
  const [cost, summaryOf] = [useCost(), useRequestSummary()]
  const task = useLive(({ tasks }) => tasks.find(({ id }) => id === taskId))
  const request = useLive((live) => task && requestOf(live, task))
  const size = task?.change?.stat
  return (
    <p className="flex min-w-0 flex-wrap items-center gap-x-2 whitespace-nowrap">
      <span className="font-medium">@{handle}</span>
      {task?.state === 'working' && <Spinner className="size-3! text-accent" />}
      {size ? (
        <LineCounts {...size} />
      ) : (
        task?.state === 'done' && <span className="text-faint">{t('compare.noChange')}</span>
      )}
      {task && <CheckMark task={task} />}
      {spend && spend.usd !== null && <span className="text-faint">{cost(spend)}</span>}
      {request && (
        <span className={cx('truncate', isAsk(request) ? 'text-wait' : 'text-danger')}>{summaryOf(request)}</span>
      )}
    </p>
  )
}

interface Props {
  /** The task that stands for it. */
  task: Task
  comparison: NonNullable<Task['comparison']>
  costs: Record<string, Spend> | undefined
  now: number
  query: string
}

/** An undecided comparison is one row, with a line for each of its agents. */
export function ComparisonRow({ task, comparison: { id, request, entries }, costs, now, query }: Props) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const format = useFormat()
  const channel = useChannel(task.channelId)
  const href = comparisonPath(id) + query
  const isQuiet = task.state === 'done' || task.state === 'working'
  return (
    <li className={rowLook}>
      <span className="grid size-9 shrink-0 place-items-center self-start rounded-[10px] bg-sky/15 text-sky">
        <Columns2 className="size-4.5" />
      </span>
      <div className="min-w-0 flex-1 space-y-0.5 text-soft text-xs tabular-nums">
        <p className="flex items-center gap-2">
          <Link
            href={href}
            data-task={task.id}
            className="truncate font-medium text-ink text-sm outline-none before:absolute before:inset-0"
          >
            {request.replace(/^(@[\w-]+[\s,:]+)+/, '') || t('task.untitled')}
          </Link>
          <span className="flex @max-md:hidden">
            <Badge>{t('compare.title')}</Badge>
          </span>
        </p>
        <p className="truncate text-faint">
          #{channel?.name} ·{' '}
          <time dateTime={new Date(task.createdAt).toISOString()}>{format.age(now - task.createdAt)}</time>
        </p>
        {entries.map((entry) => (
          <Entry key={entry.taskId} {...entry} spend={costs?.[entry.taskId]} />
        ))}
      </div>
      <Button size="sm" variant={isQuiet ? 'ghost' : 'secondary'} className="relative" onClick={() => navigate(href)}>
        {t('compare.open')}
      </Button>
    </li>
  )
}
