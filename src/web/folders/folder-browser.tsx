import { Check, ChevronRight, CornerLeftUp, Folder, FolderGit2 } from 'lucide-react'
import { useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useWorkspace } from '../state/context.ts'
import { IconButton } from '../ui/button.tsx'
import { Loading } from '../ui/empty.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Badge } from '../ui/status.tsx'

/** Typing narrows a longer list. */
const MOST_SHOWN = 300

interface Props {
  host: string | undefined
  /** Empty for the home folder. */
  directory: string
  filter: string
  chosen: string | undefined
  /** A path that ends in a slash is opened; any other is chosen. */
  onPath(path: string): void
}

export function FolderBrowser({ host, directory, filter, chosen, onPath }: Props) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  // Choosing a folder may change how its parent is written. The list stays meanwhile, and with it the focus.
  const { value, problem } = useFollowing(
    () => api.hosts.listFolders({ path: directory || undefined, host }),
    [directory, host],
    null,
  )
  const listing = problem ? undefined : value
  const frame = useRef<HTMLFieldSetElement>(null)
  const folders = listing?.folders.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase())) ?? []
  const short = (path: string) =>
    listing && `${path}/`.startsWith(`${listing.home}/`) ? `~${path.slice(listing.home.length)}` : path
  function open(path: string) {
    // The pressed button is about to go, and would take the focus with it.
    frame.current?.focus()
    onPath(short(path).replace(/\/?$/, '/'))
  }
  return (
    <fieldset
      ref={frame}
      tabIndex={-1}
      aria-label={t('folder.browser')}
      className="min-w-0 overflow-hidden rounded-lg border border-line-strong bg-raised outline-none"
    >
      <div className="flex items-center gap-1 border-b bg-sunken p-1">
        <IconButton
          label={t('folder.up')}
          icon={CornerLeftUp}
          disabled={!listing?.parent}
          onClick={() => listing?.parent && open(listing.parent)}
        />
        <span className="truncate font-medium text-soft text-xs">
          {listing && (listing.path === listing.home ? t('folder.home') : short(listing.path))}
        </span>
      </div>
      <div className="h-38 overflow-y-auto p-1">
        {!listing && !problem && <Loading />}
        {(listing || problem) && folders.length === 0 && (
          <div className="grid h-full place-content-center px-4 text-center text-faint text-sm">
            {problem ? <ProblemText problem={problem} /> : t('folder.none')}
          </div>
        )}
        <ul>
          {folders.slice(0, MOST_SHOWN).map(({ name, path, isRepository }) => (
            <li key={path} className="flex items-center rounded-md hover:bg-hover has-aria-pressed:bg-accent-wash">
              <button
                type="button"
                aria-pressed={isRepository ? path === chosen : undefined}
                className="flex h-8 min-w-0 flex-1 items-center gap-2 rounded-md pr-1.5 pl-1.5 text-sm -outline-offset-2 pointer-coarse:h-11"
                onClick={() => (isRepository ? onPath(short(path)) : open(path))}
              >
                {isRepository ? <FolderGit2 className="text-accent" /> : <Folder className="text-faint" />}
                <span className="truncate">{name}</span>
                {isRepository ? <Badge>{t('folder.git')}</Badge> : <ChevronRight className="ml-auto text-faint" />}
                {path === chosen && <Check className="ml-auto text-accent" />}
              </button>
              {isRepository && (
                <IconButton label={t('folder.open', { name })} icon={ChevronRight} onClick={() => open(path)} />
              )}
            </li>
          ))}
        </ul>
        {folders.length > MOST_SHOWN && <p className="p-2 text-faint text-xs">{t('folder.more')}</p>}
      </div>
    </fieldset>
  )
}
