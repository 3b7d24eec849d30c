import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { cx } from './cx.ts'

/** Turns in steps, which costs a fraction of the frames of a smooth turn. */
export function Spinner({ className }: { className?: string }) {
  return (
    <span
      aria-hidden
      className={cx(
        'inline-block size-3.5 shrink-0 animate-spin rounded-full border-[1.5px] border-current/25 border-t-current [animation-timing-function:steps(16)]',
        className,
      )}
    />
  )
}

const tones = {
  quiet: 'bg-press text-soft',
  good: 'bg-accent-wash text-accent',
  wait: 'bg-wait-fill/20 text-wait',
  danger: 'bg-danger-wash text-danger',
}

export function Badge({ tone = 'quiet', children }: { tone?: keyof typeof tones; children: ReactNode }) {
  return (
    <span className={cx('shrink-0 whitespace-nowrap rounded-[5px] px-1.5 py-px font-medium text-2xs', tones[tone])}>
      {children}
    </span>
  )
}

/** How many things wait for a person or, with `quiet`, are merely unread. */
export function Count({ quiet, children }: { quiet?: boolean; children: ReactNode }) {
  return (
    <span
      className={cx(
        'min-w-4.5 rounded-full px-1.5 py-px text-center font-semibold text-2xs tabular-nums',
        quiet ? 'bg-ink/12 text-ink' : 'bg-wait-fill text-on-wait',
      )}
    >
      {children}
    </span>
  )
}

export function MentionCount({ count }: { count: number }) {
  const { t } = useTranslation()
  return (
    <span role="img" aria-label={t('mentions.count', { count })} className="flex">
      <Count>@{count > 99 ? '99+' : count}</Count>
    </span>
  )
}
