import type { ReactNode } from 'react'
import { Link, useLocation } from 'wouter'
import { cx } from '../ui/cx.ts'

export const rowLook = 'flex h-8 w-full items-center gap-2 rounded-lg px-2.5 text-sm pointer-coarse:h-11'

const reveal = (link: HTMLElement | null) => void link?.scrollIntoView({ block: 'nearest' })

interface Props {
  href: string
  look?: string
  onNavigate?(): void
  children: ReactNode
}

export function NavLink({ href, look = rowLook, onNavigate, children }: Props) {
  const [location] = useLocation()
  const current = `${location}/`.startsWith(`${decodeURI(href)}/`)
  return (
    <Link
      ref={current ? reveal : undefined}
      href={href}
      onClick={onNavigate}
      aria-current={current ? 'page' : undefined}
      className={cx(look, 'font-medium -outline-offset-2', current ? 'bg-press' : 'text-soft hover:bg-hover')}
    >
      {children}
    </Link>
  )
}
