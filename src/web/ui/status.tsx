import type { ReactNode } from 'react'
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

/** How many things wait for a person. */
export function Count({ children }: { children: ReactNode }) {
  return (
    <span className="min-w-4.5 rounded-full bg-wait-fill px-1.5 py-px text-center font-semibold text-2xs text-on-wait tabular-nums">
      {children}
    </span>
  )
}
