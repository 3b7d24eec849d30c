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

const tints = ['bg-sky/15 text-sky', 'bg-plum/15 text-plum', 'bg-clay/15 text-clay', 'bg-accent/15 text-accent']

export function PersonAvatar({ name, size = 'md' }: Sized & { name: string }) {
  const tint = tints[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % tints.length]
  return (
    // The initial is drawn, so that it is no part of the text of a button that holds it.
    <span
      aria-hidden
      data-initial={characters(name)[0]?.toUpperCase()}
      className={cx(
        'grid shrink-0 place-items-center font-semibold before:content-[attr(data-initial)]',
        tint,
        sizes[size],
      )}
    />
  )
}

interface Creature {
  ground: string
  body: ReactNode
}

/** Each provider is a small creature, told apart by its outline as well as its colour. */
const creatures: Partial<Record<ProviderId, Creature>> = {
  claude: {
    ground: 'bg-[light-dark(#fbe3cf,#4a2f20)]',
    body: (
      <>
        <path d="M18 11c-.6-3.4 1.2-5.8 5.2-5.8.3 3.6-1.6 5.6-5.2 5.8" fill="#5d9b6c" />
        <path d="M6 22.5C6 15.5 11.3 10.5 18 10.5s12 5 12 12c0 5.5-4.5 8.3-12 8.3S6 28 6 22.5" fill="#e5864e" />
        <path d="M10.3 24h.8m13.8 0h.8" stroke="#f4ae83" strokeWidth="2.6" />
        <path d="M13.7 19.8v1.3m8.6-1.3v1.3" stroke="#43200e" strokeWidth="2.4" />
        <path d="M16 24q2 1.9 4 0" stroke="#43200e" strokeWidth="1.3" />
      </>
    ),
  },
  codex: {
    ground: 'bg-[light-dark(#dde8f8,#26344c)]',
    body: (
      <>
        <path
          d="M7 21V8.8q0-1.9 1.7-1l5 2.9a17 17 0 0 1 8.6 0l5-2.9q1.7-.9 1.7 1V21c0 6.5-4.3 9.8-11 9.8S7 27.5 7 21"
          fill="#5c88cc"
        />
        <path d="M13.6 18.6h0m8.8 0h0" stroke="#f4f7fd" strokeWidth="8" />
        <path d="M14 18.6h0m8 0h0" stroke="#172a4a" strokeWidth="3.6" />
        <path d="M16.3 22.6h3.4L18 25.6z" fill="#f2b33f" />
      </>
    ),
  },
}

/** Any other agent. */
const mushroom: Creature = {
  ground: 'bg-[light-dark(#ece0f4,#3b2d46)]',
  body: (
    <>
      <path d="M11 18h14v7.5c0 3.6-2.6 5.3-7 5.3s-7-1.7-7-5.3z" fill="#fbf3e4" />
      <path d="M5 17.5C5 10.5 10.8 5.7 18 5.7s13 4.8 13 11.8c0 2.2-5.5 2.8-13 2.8S5 19.7 5 17.5" fill="#9a62b5" />
      <path d="M11.5 14.5h0m7-4.3h0m6.3 5h0" stroke="#ecdcf5" strokeWidth="3.4" />
      <path d="M15 23.3v1.1m6-1.1v1.1" stroke="#3a2347" strokeWidth="2.1" />
      <path d="M16.7 27q1.3 1.1 2.6 0" stroke="#3a2347" strokeWidth="1.1" />
    </>
  ),
}

export function AgentAvatar({ provider, size = 'md' }: Sized & { provider: ProviderId }) {
  const { ground, body } = creatures[provider] ?? mushroom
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
