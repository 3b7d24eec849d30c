import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface RowProps {
  icon: LucideIcon
  title: string
  hint: string
  children?: ReactNode
}

export function Row({ icon: Icon, title, hint, children }: RowProps) {
  return (
    <div className="flex gap-3 px-4 py-3">
      <Icon className="mt-0.5 text-faint" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-48">
          <h3 className="font-medium text-sm">{title}</h3>
          <p className="text-faint text-xs">{hint}</p>
        </div>
        {children}
      </div>
    </div>
  )
}
