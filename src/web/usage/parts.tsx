import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Spend } from '../../protocol/usage.ts'
import { useLive } from '../state/context.ts'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { useCost } from './cost.ts'

/** Changes whenever a run has spent something, in one channel or in any. */
export const useSpendVersion = (channelId?: string) =>
  useLive(({ runs }) =>
    JSON.stringify(runs.flatMap((run) => ((channelId ?? run.channelId) === run.channelId && run.session?.usage) || [])),
  )

export function Cost({ spend }: { spend: Spend }) {
  const cost = useCost()
  return (
    <span title={cost(spend, 'long')} className={spend.usd === null ? 'text-faint' : 'font-medium tabular-nums'}>
      {cost(spend)}
    </span>
  )
}

function Tokens({ spend: { inputTokens, outputTokens } }: { spend: Spend }) {
  const { t } = useTranslation()
  const format = useFormat()
  return inputTokens + outputTokens > 0 && t('run.tokens', { tokens: format.compact(inputTokens + outputTokens) })
}

/** A name with its tokens and cost, in one line. */
export function SpendLine({ spend, children }: { spend: Spend; children: ReactNode }) {
  return (
    <div className="@container flex items-center gap-2 text-sm">
      <div className="flex min-w-0 flex-1 items-center gap-2">{children}</div>
      <span className={cx('shrink-0 text-faint text-xs tabular-nums', spend.usd !== null && '@max-[21.5rem]:hidden')}>
        <Tokens spend={spend} />
      </span>
      <span className="min-w-19 shrink-0 text-right">
        <Cost spend={spend} />
      </span>
    </div>
  )
}

/** What the marks beside the figures mean. */
export function Caveats({ total, subscription }: { total: Spend; subscription: boolean }) {
  const { t } = useTranslation()
  const notes = [
    total.estimated && t('usage.note.estimated'),
    total.incomplete && t(total.usd === null ? 'usage.note.unknown' : 'usage.note.incomplete'),
    subscription && t('usage.note.subscription'),
  ].filter((note) => typeof note === 'string')
  return (
    notes.length > 0 && (
      <ul className="space-y-0.5 text-faint text-xs">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    )
  )
}
