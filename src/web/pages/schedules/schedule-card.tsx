import { CalendarClock, CirclePause, Copy, Ellipsis, Pause, Pencil, Play, Send, Trash2 } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Schedule } from '../../../protocol/schedule.ts'
import { channelPath, messagePath } from '../../addresses.ts'
import { Markdown } from '../../markdown/markdown.tsx'
import { NextTimes } from '../../schedules/next-times.tsx'
import { useScheduleSheet } from '../../schedules/use-schedule-sheet.tsx'
import { useTiming, zoneOf } from '../../schedules/use-timing.ts'
import { useAgents, useChannel, useOtherName, useRights, useWorkspace } from '../../state/context.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { Menu, type MenuItem } from '../../ui/menu.tsx'
import { ProblemNote, StandingProblem, useProblemWords } from '../../ui/problem.tsx'
import { Badge } from '../../ui/status.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'

const tones = { running: 'good', done: 'quiet', failed: 'danger', stopped: 'quiet' } as const

function Times({ schedule: { next, last, skipped, timeZone } }: { schedule: Schedule }) {
  const { t } = useTranslation()
  const [format, wordsOf] = [useFormat(), useProblemWords()]
  if (next.length === 0 && !last) return null
  return (
    <dl className="grid items-baseline gap-x-4 gap-y-2 border-t bg-sunken px-4 py-3 text-soft text-xs sm:grid-cols-[auto_1fr] [&_dt]:text-faint max-sm:[&_dt]:-mb-1">
      {next.length > 0 && (
        <>
          <dt className="sm:max-w-28">{t(zoneOf(timeZone) === zoneOf() ? 'schedule.next' : 'schedule.nextHere')}</dt>
          <dd>
            <NextTimes times={next} />
          </dd>
        </>
      )}
      {last && (
        <>
          <dt>{t('schedule.last')}</dt>
          <dd className="flex flex-wrap items-center gap-x-2">
            <Link href={messagePath(last.messageId)} className="rounded font-medium text-accent hover:underline">
              {format.upcoming(last.at)}
            </Link>
            <Badge tone={tones[last.outcome]}>{t(`run.state.${last.outcome}`)}</Badge>
            {last.missed && t('schedule.madeUp', { time: format.upcoming(last.missed) })}
          </dd>
        </>
      )}
      {skipped && (
        <>
          <dt>{t('schedule.skipped')}</dt>
          <dd>
            {format.upcoming(skipped.at)} · {wordsOf(skipped.problem)}
          </dd>
        </>
      )}
    </dl>
  )
}

/** With `marked`, it is the one that the address names. */
export function ScheduleCard({ schedule, marked }: { schedule: Schedule; marked: boolean }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [timing, open, confirm] = [useTiming()(schedule), useScheduleSheet(), useConfirm()]
  const { id, channelId, text, cron, timeZone, paused } = schedule
  const [channel, may, owner] = [useChannel(channelId), useRights(channelId), useOtherName(schedule.ownerId)]
  const handles = useAgents(channelId).map(({ handle }) => handle)
  const action = useAction((call: 'pause' | 'resume' | 'run') => api.schedules[call]({ id }))
  const card = useRef<HTMLLIElement>(null)
  useEffect(() => {
    if (marked) card.current?.scrollIntoView({ block: 'nearest' })
  }, [marked])

  const canUse = owner === null && may.post
  const canSilence = owner === null || may.manage
  const remove = () =>
    confirm({
      title: t('schedule.removeTitle'),
      text: t('schedule.removeText'),
      submit: t('schedule.remove'),
      danger: true,
      act: () => api.schedules.remove({ id }),
    })
  const items: (MenuItem | false)[] = [
    canUse && { icon: Pencil, label: t('schedule.edit'), onPick: () => open(schedule) },
    canUse && { icon: Send, label: t('schedule.run'), onPick: () => action.run('run') },
    may.post && { icon: Copy, label: t('schedule.copy'), onPick: () => open({ channelId, text, cron, timeZone }) },
    canSilence && { icon: Trash2, label: t('schedule.remove'), danger: true, onPick: remove },
  ]
  const toggle = paused ? 'resume' : 'pause'
  return (
    <li
      ref={card}
      className={cx(
        'scroll-my-8 overflow-hidden rounded-xl border bg-raised shadow-card',
        marked ? 'border-accent ring-3 ring-accent-wash' : 'border-line-strong',
      )}
    >
      <div className="flex items-center gap-3 px-4 pt-3">
        <span
          className={cx(
            'grid size-9 shrink-0 place-items-center rounded-lg max-sm:hidden',
            paused ? 'bg-wait-wash text-wait' : 'bg-accent-wash text-accent',
          )}
        >
          {paused ? <CirclePause className="size-4.5" /> : <CalendarClock className="size-4.5" />}
        </span>
        <div className="min-w-0 flex-1">
          <h2 className="wrap-anywhere font-semibold text-sm">{timing}</h2>
          <p className="flex items-center gap-2 text-faint text-xs">
            {channel && (
              <Link href={channelPath(channel.name)} className="truncate rounded hover:text-ink">
                #{channel.name}
              </Link>
            )}
            {owner && <span className="truncate">{owner}</span>}
            {paused && <Badge tone="wait">{t('schedule.paused')}</Badge>}
          </p>
        </div>
        {(paused ? canUse : canSilence) && (
          <Button size="sm" icon={paused ? Play : Pause} busy={action.busy} onClick={() => action.run(toggle)}>
            <span className="max-sm:sr-only">{t(`schedule.${toggle}`)}</span>
          </Button>
        )}
        {items.some(Boolean) && (
          <Menu
            align="end"
            trigger={<IconButton label={t('message.more')} icon={Ellipsis} className="-mx-1.5" />}
            items={items.flatMap((item) => item || [])}
          />
        )}
      </div>
      <div className="space-y-3 px-4 py-3 text-sm">
        <Markdown text={text} handles={handles} />
        {action.problem ? (
          <ProblemNote problem={action.problem} />
        ) : (
          paused?.problem && <StandingProblem tone="wait" problem={paused.problem} />
        )}
      </div>
      <Times schedule={schedule} />
    </li>
  )
}
