import type { ReactNode } from 'react'
import type { ProviderId } from '../../protocol/provider.ts'
import { characters } from '../../protocol/text.ts'
import { cx } from './cx.ts'

const sizes = {
  xs: 'size-4.5 rounded-[5px] text-2xs',
  sm: 'size-6 rounded-[7px] text-xs',
  md: 'size-9 rounded-[10px] text-base',
  lg: 'size-12 rounded-[13px] text-lg',
}

interface Sized {
  size?: keyof typeof sizes
}

export function Logo({ size = 'md' }: Sized) {
  return <img src="/favicon.svg" alt="" className={cx('shrink-0', sizes[size])} />
}

export function PersonAvatar({ name, size = 'md' }: Sized & { name: string }) {
  return (
    <span
      aria-hidden
      className={cx('grid shrink-0 select-none place-items-center bg-plum/15 font-semibold text-plum', sizes[size])}
    >
      {characters(name)[0]?.toUpperCase()}
    </span>
  )
}

/** Each provider is a small creature, told apart by its outline as well as its colour. */
const creatures: Record<ProviderId, { ground: string; body: ReactNode }> = {
  claude: {
    ground: 'bg-clay/18',
    body: (
      <>
        <path d="M18 11c-.6-3.4 1.2-5.8 5.2-5.8.3 3.6-1.6 5.6-5.2 5.8" fill="#5d9b6c" />
        <path d="M5.5 36V23a12.5 12.5 0 0 1 25 0v13z" fill="#e08552" />
        <path d="M13.5 21v2m9-2v2" stroke="#43200e" strokeWidth="2.6" />
        <path d="M16 26.6q2 1.7 4 0" stroke="#43200e" strokeWidth="1.4" />
      </>
    ),
  },
  codex: {
    ground: 'bg-sky/18',
    body: (
      <>
        <path d="M6.5 36V9.5q0-2.2 1.9-1.1L14 12h8l5.6-3.6q1.9-1.1 1.9 1.1V36z" fill="#5c88cc" />
        <path d="M13.3 21h0m9.4 0h0" stroke="#f4f7fd" strokeWidth="8.2" />
        <path d="M13.7 21h0m8.6 0h0" stroke="#172a4a" strokeWidth="3.4" />
        <path d="M16.3 25.5h3.4L18 28.3z" fill="#f2b33f" />
      </>
    ),
  },
}

export function AgentAvatar({ provider, size = 'md' }: Sized & { provider: ProviderId }) {
  const { ground, body } = creatures[provider]
  return (
    <svg
      aria-hidden
      viewBox="0 0 36 36"
      fill="none"
      strokeLinecap="round"
      className={cx('shrink-0 overflow-hidden', ground, sizes[size])}
    >
      {body}
    </svg>
  )
}
