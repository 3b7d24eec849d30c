import { CircleCheck, CircleDashed, CircleX, Play, RotateCw, ScrollText, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { checkOf, lacksSandbox } from '../../protocol/check.ts'
import type { Task } from '../../protocol/task.ts'
import { useChannel, useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { visible } from '../ui/visible.ts'

const looks = {
  none: [CircleDashed, 'text-faint'],
  running: [Spinner, 'text-faint'],
  passed: [CircleCheck, 'text-accent'],
  failed: [CircleX, 'text-danger'],
} as const

/** What Thorp itself saw of the channel's check, and for the task's owner, the way to run it. */
export function TaskCheck({ task }: { task: Task }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const mine = useLive(({ me }) => me.id === task.ownerId)
  const command = useChannel(task.channelId)?.checkCommand
  const [showsOutput, setShowsOutput] = useState(false)
  const run = useAction(() => api.tasks.check({ id: task.id }))
  const { check } = task
  if (!check) return null
  const state = checkOf(task)
  const [Icon, tint] = looks[state]
  const isOutdated = state === 'none' && check.state !== 'waiting'
  const canRun =
    mine && command && state !== 'running' && state !== 'passed' && !['working', 'done'].includes(task.state)
  const warnings = (['fewerTests', 'altersCheck'] as const).filter((name) => check[name]?.length)
  return (
    <section aria-label={t('taskCheck.label')} className="space-y-2 border-t py-2 pr-3 pl-2.5 text-sm">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <span className={cx('grid w-9 shrink-0 place-items-center', tint)}>
          <Icon />
        </span>
        <div className="min-w-0 flex-1 basis-44">
          <p role="status" className="font-medium">
            {t(`taskCheck.${isOutdated ? 'outdated' : state === 'failed' && check.timedOut ? 'timedOut' : state}`)}
          </p>
          <p title={check.command} className="truncate text-faint text-xs">
            <code>{check.commit.slice(0, 7)}</code> · <code>{visible(check.command)}</code>
            {check.seconds !== undefined && ` · ${t('taskCheck.seconds', { seconds: check.seconds })}`}
          </p>
        </div>
        <div className="ml-auto flex gap-1.5">
          {check.output && (
            <Button
              size="sm"
              variant="ghost"
              icon={ScrollText}
              aria-expanded={showsOutput}
              onClick={() => setShowsOutput(!showsOutput)}
            >
              {t('taskCheck.output')}
            </Button>
          )}
          {canRun && (
            <Button size="sm" icon={state === 'failed' ? RotateCw : Play} busy={run.busy} onClick={() => run.run()}>
              {t(lacksSandbox(check) ? 'taskCheck.runUnconfined' : 'taskCheck.run')}
            </Button>
          )}
        </div>
      </div>
      <div className="space-y-1 pl-12 text-soft empty:hidden">
        {check.problem && <ProblemText problem={check.problem} />}
        {state === 'failed' && check.baseFails && <p>{t('taskCheck.baseFails')}</p>}
        {warnings.map((name) => (
          <p key={name} className="wrap-anywhere">
            <TriangleAlert className="mr-1.5 inline size-3.5 align-[-2px] text-wait" />
            {t(`taskCheck.${name}`, { files: visible(check[name]?.join(', ') ?? '') })}
          </p>
        ))}
      </div>
      {run.problem && <ProblemNote problem={run.problem} />}
      {check.output && showsOutput && (
        <div
          role="log"
          aria-label={t('taskCheck.output')}
          className="flex max-h-64 flex-col-reverse overflow-y-auto rounded-lg border bg-sunken px-3 py-2"
        >
          <pre className="wrap-anywhere whitespace-pre-wrap text-xs leading-5">{visible(check.output)}</pre>
        </div>
      )}
    </section>
  )
}
