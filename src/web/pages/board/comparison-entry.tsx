// One agent's column in a comparison.
import { Check } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Comparison } from '../../../protocol/api/comparisons.ts'
import { checkOf } from '../../../protocol/check.ts'
import { isUndecided, isWithheld } from '../../../protocol/comparison.ts'
import type { Task } from '../../../protocol/task.ts'
import { taskPath } from '../../addresses.ts'
import { TaskDiff } from '../../diff/diff-view.tsx'
import { LineCounts } from '../../diff/line-counts.tsx'
import { TaskConversation } from '../../messages/task-conversation.tsx'
import { Sign } from '../../pulls/signs.tsx'
import { RunCard } from '../../runs/run-card.tsx'
import { useLive, useRights, useWorkspace } from '../../state/context.ts'
import { isLive } from '../../state/state.ts'
import { CloseTaskButton } from '../../tasks/close-task.tsx'
import { TaskCard } from '../../tasks/task-card.tsx'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { useFormat } from '../../ui/format.ts'
import { useNow } from '../../ui/hooks.ts'
import { Badge } from '../../ui/status.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'
import { useCost } from '../../usage/cost.ts'
import { ReviewComment } from './review-comment.tsx'

/** Its `task` is the live one. */
export type Entry = Comparison['entries'][number]

const useRuns = ({ id }: Task) => useLive(({ runs }) => runs.filter(({ taskId }) => taskId === id))

/** Gives the way to ask whether to choose an entry, or null if the reader cannot choose it now. */
export function useChoose({ channelId, comparison }: Task, onChosen: (task: Task) => void) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const confirm = useConfirm()
  const { post, manage } = useRights(channelId)
  const isAsker = useLive(({ me }) => me.id === comparison?.askerId)
  const busyIds = useLive(({ runs }) => runs.filter(isLive).map(({ taskId }) => taskId))
  const former = comparison?.entries.find(({ taskId }) => taskId === comparison.chosenId)
  return ({ handle, task }: Entry) => {
    if (!post || !(isAsker || manage) || !isWithheld(task) || task.driver || busyIds.includes(task.id)) return null
    return () =>
      confirm({
        title: t('compare.confirm', { handle }),
        text: former
          ? t('compare.replaces', former)
          : t(task.change ? 'compare.publishes' : 'compare.publishesNothing'),
        submit: t('compare.choose'),
        async act(stopRuns) {
          await api.comparisons.choose({ id: task.id, instead: former !== undefined, stopRuns })
          await mirror.until(({ tasks }) => !tasks.some((it) => it.id === task.id && isUndecided(it)))
          onChosen(task)
        },
      })
  }
}

const stateTones = {
  queued: 'quiet',
  running: 'good',
  waiting: 'wait',
  done: null,
  failed: 'danger',
  stopped: 'quiet',
} as const

/** The figures to weigh an entry by. Every entry has the same rows, so that they line up. */
export function EntryFigures({ entry, onChoose }: { entry: Entry; onChoose: (() => void) | null }) {
  const { t } = useTranslation()
  const [format, cost] = [useFormat(), useCost()]
  const { handle, task, spend } = entry
  const runs = useRuns(task)
  const now = useNow(runs.some(isLive) ? 1000 : null)
  const [check, size, state] = [checkOf(task), task.change?.stat, runs.at(-1)?.state ?? 'done']
  const tone = stateTones[state]
  const isChosen = !isWithheld(task)
  const time = runs.reduce((sum, { startedAt, endedAt }) => sum + (startedAt ? (endedAt ?? now) - startedAt : 0), 0)
  const figures = {
    [t('taskCheck.label')]: (
      <>
        {check !== 'none' && <Sign kind={check === 'running' ? 'pending' : check} />}
        <span className="truncate">{t(`compare.check.${check}`)}</span>
      </>
    ),
    [t('task.tab.changes')]: size ? <LineCounts {...size} /> : t('facts.none'),
    [t('facts.cost')]: spend ? cost(spend) : t('facts.unknown'),
    [t('facts.time')]: format.duration(time),
  }
  return (
    <section
      aria-label={`@${handle}`}
      className={cx('@container grid min-w-0 content-between gap-2.5 p-3 md:px-4', isChosen && 'bg-accent-wash/60')}
    >
      <div className="flex flex-wrap items-center gap-2">
        <AgentAvatar provider={runs[0]?.provider ?? 'acp'} size="sm" />
        <h2 className="min-w-0 flex-1 truncate font-semibold">
          <Link href={taskPath(task.id)} className="rounded hover:underline">
            @{handle}
          </Link>
        </h2>
        <span className="flex @max-xs:hidden">
          <CloseTaskButton task={task} />
        </span>
        <span className="flex min-h-7 items-center gap-2 pointer-coarse:min-h-11 @max-xs:w-full @max-xs:[&_button]:flex-1">
          {tone && <Badge tone={tone}>{t(`run.state.${state}`)}</Badge>}
          {isChosen && <Badge tone="good">{t('compare.chosen')}</Badge>}
          {onChoose && (
            <Button size="sm" variant={isUndecided(task) ? 'primary' : 'secondary'} icon={Check} onClick={onChoose}>
              {t('compare.choose')}
            </Button>
          )}
        </span>
      </div>
      <dl className="grid gap-x-3 gap-y-0.5 text-xs tabular-nums @xs:grid-cols-4">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label} className="min-w-0 @max-xs:flex @max-xs:justify-between @max-xs:gap-2">
            <dt className="text-faint">{label}</dt>
            <dd className="flex min-w-0 items-center gap-1 whitespace-nowrap font-medium @xs:text-sm @xs:[&_*]:text-sm">
              {value}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  )
}

/** An entry's replies, or its diff. */
export function EntryPane({ entry: { task, replies }, view }: { entry: Entry; view: 'replies' | 'changes' }) {
  const runs = useRuns(task)
  const { post } = useRights(task.channelId)
  const last = runs.at(-1)
  return (
    <div data-pane className="flex min-h-0 min-w-0 flex-1 flex-col">
      {view === 'changes' ? (
        <TaskDiff task={task} />
      ) : (
        <>
          <div className="relative min-h-0 flex-1 space-y-4 overflow-y-auto p-3 md:p-4">
            <TaskConversation task={task} runs={runs} messages={replies} />
            {runs.filter(isLive).map((run) => (
              <RunCard key={run.id} run={run} />
            ))}
            <TaskCard task={task} linked compared />
          </div>
          {post && last?.replyId && <ReviewComment task={task} threadId={last.threadId ?? last.replyId} />}
        </>
      )}
    </div>
  )
}
