import { useTranslation } from 'react-i18next'
import { useFormat } from '../ui/format.ts'

export function NextTimes({ times }: { times: number[] }) {
  const { t } = useTranslation()
  const format = useFormat()
  return (
    <ol aria-label={t('schedule.next')} className="flex flex-wrap gap-1.5 text-xs tabular-nums">
      {times.map((at) => (
        <li
          key={at}
          className="rounded-md bg-press/70 px-2 py-0.5 text-soft first:bg-accent-wash first:font-medium first:text-accent"
        >
          <time dateTime={new Date(at).toISOString()} title={format.full(at)}>
            {format.upcoming(at)}
          </time>
        </li>
      ))}
    </ol>
  )
}
