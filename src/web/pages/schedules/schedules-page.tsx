import { CalendarClock, Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { useScheduleSheet } from '../../schedules/use-schedule-sheet.tsx'
import { useLive } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { Empty } from '../../ui/empty.tsx'
import { Menu } from '../../ui/menu.tsx'
import { ScheduleCard } from './schedule-card.tsx'

/** The schedules of every channel that the reader can see. */
export function SchedulesPage({ markedId }: { markedId?: string }) {
  const { t } = useTranslation()
  const open = useScheduleSheet()
  const schedules = useLive((state) => state.schedules)
  const channels = useLive(({ channels, agents, me }) =>
    channels.filter(
      ({ id, memberIds, archived }) =>
        !archived && memberIds.includes(me.id) && agents.some(({ channelId }) => channelId === id),
    ),
  )
  return (
    <Page>
      <TitledHeader title={t('schedule.title')} icon={CalendarClock}>
        {channels.length > 0 && (
          <Menu
            align="end"
            trigger={
              <Button size="sm" variant="primary" icon={Plus}>
                <span className="max-sm:sr-only">{t('schedule.add')}</span>
              </Button>
            }
            items={channels.map(({ id, name }) => ({ label: `#${name}`, onPick: () => open({ channelId: id }) }))}
          />
        )}
      </TitledHeader>
      {schedules.length === 0 ? (
        <Empty title={t('schedule.emptyTitle')} text={t('schedule.none')} />
      ) : (
        <Column wide>
          <ul className="space-y-4">
            {schedules.map((schedule) => (
              <ScheduleCard key={schedule.id} schedule={schedule} marked={schedule.id === markedId} />
            ))}
          </ul>
        </Column>
      )}
    </Page>
  )
}
