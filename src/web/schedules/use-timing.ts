import { useTranslation } from 'react-i18next'
import type { Schedule } from '../../protocol/schedule.ts'
import { useFormat } from '../ui/format.ts'
import { repeatOf } from './repeat.ts'

/** The zone of this browser or, by its name, another. A zone can have several names. */
export const zoneOf = (timeZone?: string) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone

/** A day of the week, from 0 for Sunday, as a time in this browser's zone. */
export const onWeekday = (weekday: number, time = '12:00') => Date.parse(`2023-01-0${weekday + 1}T${time}`)

/** Words when a schedule repeats, with its zone if that is not the reader's. */
export function useTiming() {
  const { t } = useTranslation()
  const format = useFormat()
  return ({ cron, timeZone }: Schedule): string => {
    const { kind, time, weekday, day } = repeatOf(cron)
    const at = onWeekday(weekday, time)
    const timing = t(`schedule.timing.${kind}`, { cron, day, time: format.time(at), weekday: format.weekday(at) })
    return zoneOf(timeZone) === zoneOf() ? timing : t('schedule.inZone', { timing, timeZone })
  }
}
