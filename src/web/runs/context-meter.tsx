import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'

/** From about here on, a CLI summarizes its conversation to make room. */
const NEARLY_FULL = 0.8

/** How full the model's context is, once the provider has said. */
export function ContextMeter({ run }: { run: Run }) {
  const { t } = useTranslation()
  const format = useFormat()
  const context = run.session?.context
  if (!context) return null
  const share = Math.min(1, Math.max(0.01, context.used / context.size))
  return (
    <span
      title={t('context.tokens', context)}
      className={cx('inline-block whitespace-nowrap tabular-nums', share >= NEARLY_FULL && 'text-wait')}
    >
      <svg
        aria-hidden
        viewBox="0 0 12 12"
        className="mr-1 inline size-3 -rotate-90 fill-none stroke-2 stroke-current align-[-2px]"
      >
        <circle cx="6" cy="6" r="4.5" opacity="0.25" />
        <circle cx="6" cy="6" r="4.5" pathLength="1" strokeDasharray={`${share} 1`} />
      </svg>
      {t('context.full', { share: format.number(share, { style: 'percent' }) })}
    </span>
  )
}
