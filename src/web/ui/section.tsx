import type { ReactNode } from 'react'

/** One part of a detail rail. */
export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="border-b px-5 pt-3 pb-4 last:border-0">
      <div className="-mr-1.5 mb-1.5 flex min-h-7 items-center justify-between">
        <h2 className="font-semibold text-soft text-xs">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  )
}
