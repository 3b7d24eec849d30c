import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'

/** A part of a form that most people leave as it is. */
export function Disclosure({ label, open, children }: { label: string; open: boolean; children: ReactNode }) {
  return (
    <details open={open} className="group">
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded font-medium text-sm text-soft hover:text-ink">
        <ChevronRight className="transition group-open:rotate-90" />
        {label}
      </summary>
      <div className="mt-4 space-y-5">{children}</div>
    </details>
  )
}
