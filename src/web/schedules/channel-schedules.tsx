import { CalendarClock, CirclePause, Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { schedulePath } from '../addresses.ts'
import { useAgents, useLive, useRights } from '../state/context.ts'
import { IconButton } from '../ui/button.tsx'
import { useFormat } from '../ui/format.ts'
import { Section } from '../ui/section.tsx'
import { useScheduleSheet } from './use-schedule-sheet.tsx'

/** A channel's schedules, for its rail. `onLeave` is called before a sheet opens. */
export function ChannelSchedules({ channelId, onLeave }: { channelId: string; onLeave(): void }) {
  const { t } = useTranslation()
  const [format, open] = [useFormat(), useScheduleSheet()]
  const schedules = useLive(({ schedules }) => schedules.filter((schedule) => schedule.channelId === channelId))
  const { post } = useRights(channelId)
  const canAdd = useAgents(channelId).length > 0 && post
  if (schedules.length === 0 && !canAdd) return null
  function add() {
    onLeave()
    open({ channelId })
  }
  return (
    <Section
      title={t('schedule.title')}
      action={
        canAdd && <IconButton label={t('schedule.add')} icon={Plus} className="[&_.lucide]:size-3.5" onClick={add} />
      }
    >
      {schedules.length === 0 && <p className="text-faint text-sm">{t('schedule.none')}</p>}
      <ul className="-mx-2 empty:hidden">
        {schedules.map(({ id, text, next: [at] }) => (
          <li key={id}>
            <Link href={schedulePath(id)} className="flex gap-2.5 rounded-lg px-2 py-1.5 hover:bg-hover">
              {at ? <CalendarClock className="mt-0.5 text-faint" /> : <CirclePause className="mt-0.5 text-wait" />}
              <span className="min-w-0">
                <span className="block truncate text-sm">{text.slice(0, 200)}</span>
                <span className="block text-faint text-xs">{at ? format.upcoming(at) : t('schedule.paused')}</span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  )
}
