import { Bot, FolderOpen, House, PackageCheck, SquareTerminal } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { StoredWorktree } from '../../../protocol/storage.ts'
import { runPath } from '../../addresses.ts'
import { useMyHosts } from '../../state/context.ts'
import { useFormat } from '../../ui/format.ts'
import { ProblemText } from '../../ui/problem.tsx'
import { Badge } from '../../ui/status.tsx'

const ICONS = { run: Bot, resident: House, spare: PackageCheck, terminal: SquareTerminal, unknown: FolderOpen }

/** A path, with its machine's name for a reader who has several. */
export function Place({ hostId, path }: { hostId: string; path: string }) {
  const mine = useMyHosts()
  const machine = mine.length > 1 && mine.find(({ id }) => id === hostId)?.name
  return <p className="wrap-anywhere font-mono text-2xs text-faint">{machine ? `${machine}:${path}` : path}</p>
}

export function WorktreeRow({ worktree }: { worktree: StoredWorktree }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { purpose, handle, runId, branch, repo, bytes, unsaved, unpushed, kept } = worktree
  const Icon = ICONS[purpose]
  const name = t(`storage.purpose.${handle || purpose !== 'run' ? purpose : 'unknown'}`, { handle: handle ?? '' })
  return (
    <li className="flex gap-3 px-4 py-3 text-sm">
      <Icon className="mt-0.5 text-faint" />
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h3 className="font-medium">
            {runId ? (
              <Link href={runPath(runId)} className="rounded hover:underline">
                {name}
              </Link>
            ) : (
              name
            )}
          </h3>
          <span className="wrap-anywhere text-soft">{branch ?? repo?.split('/').at(-1)}</span>
          {unsaved.count > 0 && <Badge tone="wait">{t('storage.unsaved', { count: unsaved.count })}</Badge>}
          {unpushed > 0 && <Badge>{t('storage.unpushed', { count: unpushed })}</Badge>}
        </div>
        <Place {...worktree} />
        {unsaved.count > 0 && (
          <ul className="wrap-anywhere border-line-strong border-l-2 pl-2.5 font-mono text-soft text-xs">
            {unsaved.paths.map((path) => (
              <li key={path}>{path}</li>
            ))}
            {unsaved.count > unsaved.paths.length && <li>…</li>}
          </ul>
        )}
        {kept && (
          <div className="text-soft text-xs">
            <ProblemText problem={kept} />
          </div>
        )}
      </div>
      <span className="shrink-0 font-medium tabular-nums">
        {bytes === null ? t('facts.unknown') : format.bytes(bytes)}
      </span>
    </li>
  )
}
