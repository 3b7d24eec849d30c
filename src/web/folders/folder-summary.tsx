import { FolderGit2 } from 'lucide-react'
import type { ReactNode } from 'react'

export const folderName = (path: string) => path.split('/').findLast(Boolean) ?? path

/** The end of a path, which is what tells two folders apart. */
function tail(path: string) {
  const parts = path.split('/').filter(Boolean)
  return parts.length > 2 ? `…/${parts.slice(-2).join('/')}` : path
}

export function FolderSummary({ path, children }: { path: string; children?: ReactNode }) {
  return (
    <div className="flex items-center gap-2.5">
      <span className="grid size-9 shrink-0 place-items-center rounded-[10px] bg-accent-wash text-accent">
        <FolderGit2 className="size-4.5" />
      </span>
      <div title={path} className="min-w-0 flex-1">
        <p className="truncate font-semibold text-sm leading-4.5">{folderName(path)}</p>
        <p className="truncate text-faint text-xs">{tail(path)}</p>
      </div>
      {children}
    </div>
  )
}
