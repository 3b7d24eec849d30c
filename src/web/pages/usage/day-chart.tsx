import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Spend, UsageReport } from '../../../protocol/usage.ts'
import { useFormat } from '../../ui/format.ts'
import { useCost } from '../../usage/cost.ts'

const noonOf = (day: string) => Date.parse(`${day}T12:00`)

/** The least of 1, 2, 4, 6, 8 and 10 times a power of ten that is not below `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value))
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10)
}

/** A bar for each day: its cost, or its tokens when nothing has a price. */
export function DayChart({ days, total }: Pick<UsageReport, 'days' | 'total'>) {
  const { t } = useTranslation()
  const format = useFormat()
  const cost = useCost()
  const [pointed, setPointed] = useState<string>()
  const priced = Boolean(total.usd)
  const sizeOf = (day: Spend) => Math.max(0, priced ? (day.usd ?? 0) : day.inputTokens + day.outputTokens)
  const tokens = (count: number) => t('run.tokens', { tokens: format.compact(count) })
  const top = roundUp(Math.max(...days.map(sizeOf)) || 1)
  const describe = (day: UsageReport['days'][number]) =>
    t('usage.onDay', { day: format.day(noonOf(day.day)), amount: priced ? cost(day) : tokens(sizeOf(day)) })
  const shown = days.find(({ day }) => day === pointed)
  const slot = 100 / days.length
  return (
    <figure>
      <figcaption className="h-6 text-right first-letter:uppercase text-soft text-xs tabular-nums">
        {shown && describe(shown)}
      </figcaption>
      <div className="grid grid-cols-[auto_1fr] gap-x-2 text-2xs text-faint tabular-nums">
        <div aria-hidden className="-mt-2 grid grid-rows-2 pb-2 text-right">
          {[top, top / 2].map((value) => (
            <span key={value}>{priced ? format.usd(value) : tokens(value)}</span>
          ))}
        </div>
        <svg
          role="img"
          aria-label={t('usage.byDay')}
          className="h-36 w-full"
          onMouseLeave={() => setPointed(undefined)}
        >
          <desc>{days.filter(sizeOf).map(describe).join('\n')}</desc>
          {['0.5', '50%', '99.7%'].map((y) => (
            <line key={y} x2="100%" y1={y} y2={y} className="stroke-line" />
          ))}
          {days.map((day, index) => {
            const height = sizeOf(day) > 0 || day.incomplete ? Math.max(2, (100 * sizeOf(day)) / top) : 0
            const fill = priced && day.usd === null ? 'fill-faint' : 'fill-accent-fill'
            return (
              <g key={day.day} onPointerEnter={() => setPointed(day.day)}>
                <rect
                  x={`${slot * index}%`}
                  width={`${slot}%`}
                  height="100%"
                  className={day === shown ? 'fill-hover' : 'fill-transparent'}
                />
                <rect
                  x={`${slot * (index + 0.16)}%`}
                  y={`${100 - height}%`}
                  width={`${slot * 0.68}%`}
                  height={`${height + 4}%`}
                  rx={3}
                  className={height === 0 ? 'hidden' : fill}
                />
              </g>
            )
          })}
        </svg>
        <div aria-hidden className="col-start-2 mt-1.5 flex justify-between">
          {[days[0], days.at(-1)].map(
            (end) =>
              end && (
                <span key={end.day} className="first-letter:uppercase">
                  {format.day(noonOf(end.day))}
                </span>
              ),
          )}
        </div>
      </div>
    </figure>
  )
}
