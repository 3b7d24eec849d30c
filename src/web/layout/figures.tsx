import type { ReactNode } from 'react'

export function Figure({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <dt className="text-faint text-xs">{label}</dt>
      <dd className="font-medium text-xl tabular-nums">{children}</dd>
    </div>
  )
}

export function ListCard({ title, text, children }: { title: string; text?: string; children: ReactNode }) {
  return (
    <section aria-label={title}>
      <h2 className="px-1 font-semibold text-sm">{title}</h2>
      {text && <p className="px-1 text-faint text-xs">{text}</p>}
      <ul className="mt-2 divide-y overflow-hidden rounded-xl border bg-raised shadow-card">{children}</ul>
    </section>
  )
}
