import {
  Check,
  ChevronRight,
  CircleAlert,
  CircleStop,
  Clock,
  CornerDownRight,
  Hand,
  Hourglass,
  ScrollText,
  Square,
} from 'lucide-react'
import { Fragment } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../protocol/model.ts'
import { runPath } from '../addresses.ts'
import { RequestForm } from '../requests/request-form.tsx'
import { useHost, useLive, useRights, useWorkspace } from '../state/context.ts'
import { asksOf, isLive } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { StandingProblem } from '../ui/problem.tsx'
import { Badge, Spinner } from '../ui/status.tsx'
import { Elapsed } from '../ui/time.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { ContextMeter } from './context-meter.tsx'
import { Narrowed } from './narrowed.tsx'
import { RunFacts, useSpending } from './run-facts.tsx'
import { useRunStatus } from './run-status.ts'
import { SetupOutput } from './setup-output.tsx'
import { runLineLook, SteeringReceipt } from './steering-receipt.tsx'

function Activity({ run, asking }: { run: Run; asking: boolean }) {
  const { t } = useTranslation()
  const format = useFormat()
  const ahead = useLive(({ runs }) => runs.find(({ id }) => id === run.queuedBehind))
  const host = useHost(run.hostId)
  const isTaken = useLive(({ tasks }) => tasks.some(({ id, driver }) => id === run.taskId && driver))
  if (host && !host.connected && isLive(run)) {
    return <p className="text-wait">{t(run.sessionId ? 'machines.cutOff' : 'machines.waits', { name: host.name })}</p>
  }
  if (run.step === 'queued' && isTaken) return <p className="text-wait">{t('takeover.waits')}</p>
  if (run.step === 'queued') {
    return (
      <p className="truncate">
        {ahead ? t('run.behind', { handle: ahead.handle, excerpt: ahead.excerpt }) : t('run.noPlace')}
      </p>
    )
  }
  if (run.step !== 'working' || !run.session) return <SetupOutput run={run} />
  const { tools, toolCount, subagents, background = [], retrying } = run.session
  // A request shows its own tool in full.
  const tool = asking ? undefined : tools.findLast(({ subagentId }) => !subagentId)
  return (
    <>
      {retrying && <p className="wrap-anywhere text-wait">{retrying}</p>}
      {tool && (
        <p className="truncate">
          <span className="mr-2 font-medium">{tool.name}</span>
          <code className="text-faint">{tool.summary}</code>
        </p>
      )}
      {/* Holds the tool's line between calls, so that the card does not jump. */}
      {!tool && !asking && toolCount > 0 && <p className="text-faint">{t('run.toolCalls', { count: toolCount })}</p>}
      {subagents.map(({ id, description }) => (
        <p key={id} className="flex items-center gap-1.5">
          <CornerDownRight className="size-3 text-faint" />
          <span className="truncate">{t('run.subagent', { description })}</span>
          <code className="ml-0.5 min-w-0 flex-1 truncate text-faint">
            {tools.findLast(({ subagentId }) => subagentId === id)?.summary}
          </code>
        </p>
      ))}
      {background.map(({ id, description }) => (
        <p key={id} className="flex items-center gap-1.5">
          <Hourglass className="size-3 text-faint" />
          <span className="truncate">{t('run.background', { description })}</span>
        </p>
      ))}
      {run.waitsUntil && <p className="text-faint">{t('run.waitsUntil', { time: format.time(run.waitsUntil) })}</p>}
    </>
  )
}

function EndedRun({ run }: { run: Run }) {
  const { t } = useTranslation()
  const format = useFormat()
  const spending = useSpending(run)
  const outcome = run.state === 'failed' || run.state === 'stopped' ? run.state : 'done'
  const Icon = { done: Check, failed: CircleAlert, stopped: CircleStop }[outcome]
  const took = run.startedAt && run.endedAt ? [format.duration(run.endedAt - run.startedAt)] : []
  return (
    <Link href={runPath(run.id)} title={t('run.open')} className={runLineLook}>
      <Icon
        className={cx('mt-0.5 size-3.5', outcome === 'failed' && 'text-danger', outcome === 'done' && 'text-accent')}
      />
      <span>
        {t(`run.ended.${outcome}`, { handle: run.handle })}
        {[...took, ...spending].map((fact) => (
          <Fragment key={fact}>
            {' · '}
            <span className="inline-block">{fact}</span>
          </Fragment>
        ))}
        {run.session?.context && ' · '}
        <ContextMeter run={run} />
      </span>
      {run.warning && <Badge tone="wait">{t('run.warning')}</Badge>}
      <ChevronRight className="mt-0.75 -ml-0.5 size-3" />
    </Link>
  )
}

/** A run, under the mention that woke it. */
export function RunCard({ run }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const requests = useLive((state) => asksOf(run, state.requests))
  const status = useRunStatus(run)
  const may = useRights(run.channelId)
  const stop = useAction(() => api.runs.stop({ id: run.id }), useProblemToast())
  if (run.steering && (status || run.steering.receipt === 'read'))
    return <SteeringReceipt run={run} {...run.steering} />
  // An adopted session's run is its own notice, and has no transcript.
  if (run.replyId === run.mentionId) return null
  if (!status) return <EndedRun run={run} />
  const asking = requests.length > 0
  return (
    <section
      aria-label={t('run.label', { handle: run.handle })}
      className={cx(
        '@container mt-2 mb-1 max-w-160 overflow-hidden rounded-xl border bg-raised shadow-card',
        asking ? 'border-wait-fill/60' : 'border-line-strong',
      )}
    >
      <header
        className={cx(
          'flex min-h-10 items-center gap-2 pr-1.5 pl-3 text-sm',
          asking && 'border-wait-fill/25 border-b bg-wait-wash',
        )}
      >
        <span className="grid size-4 shrink-0 place-items-center">
          {asking ? (
            <Hand className="text-wait" />
          ) : run.step === 'queued' ? (
            <Clock className="text-faint" />
          ) : (
            <Spinner className="text-accent" />
          )}
        </span>
        <span className="min-w-0 truncate font-semibold">@{run.handle}</span>
        <span
          role="status"
          className={cx('max-w-1/2 shrink-0 truncate mr-auto', asking ? 'font-medium text-wait' : 'text-soft')}
        >
          {status}
        </span>
        {isLive(run) && (
          <span
            className={cx(
              'text-faint text-xs',
              (asking || run.waitsUntil !== undefined || run.step !== 'working') && '@max-md:hidden',
            )}
          >
            <Elapsed since={run.startedAt ?? run.createdAt} />
          </span>
        )}
        <Link
          href={runPath(run.id)}
          aria-label={t('run.open')}
          className="-mr-1.5 flex h-7 shrink-0 items-center gap-1.5 rounded-md px-2 font-medium text-faint pointer-coarse:h-11 last:mr-0 hover:bg-press hover:text-ink"
        >
          <ScrollText className="size-3.5" />
          <span className="@max-md:hidden">{t('run.openShort')}</span>
        </Link>
        {isLive(run) && may.post && (
          <Button
            size="sm"
            variant="ghost"
            className="px-2!"
            disabled={run.stopping}
            busy={stop.busy}
            onClick={({ currentTarget }) => {
              keepFocusNear(currentTarget)
              stop.run()
            }}
          >
            {!stop.busy && <Square className="size-2.5! fill-current" />}
            {t('run.stop')}
          </Button>
        )}
      </header>
      <div
        className={cx(
          'space-y-1 pr-3 pb-2.5 pl-9 text-soft text-xs empty:hidden',
          asking ? 'border-b pt-2.5' : '-mt-1',
        )}
      >
        <Activity run={run} asking={asking} />
        <Narrowed run={run} />
      </div>
      {requests.map((request) => (
        <div key={request.id} className="p-3 [&+&]:border-t">
          <RequestForm request={request} />
        </div>
      ))}
      {run.warning && (
        <div className="px-3 pb-3">
          <StandingProblem tone="wait" problem={run.warning} />
        </div>
      )}
      <RunFacts run={run} />
    </section>
  )
}
