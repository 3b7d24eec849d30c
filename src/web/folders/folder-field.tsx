import { Check } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { FieldGroup, TextField, verbatim } from '../ui/field.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { FolderBrowser } from './folder-browser.tsx'
import { FolderSummary } from './folder-summary.tsx'

const TYPING_PAUSE_MS = 150

const directoryOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1)

/**
 * The state of a folder picker.
 * `path` is set only while it holds a folder that agents can work in: a repository, or with `any` any folder.
 */
export function useFolder(current: string | null, { any = false, host }: { any?: boolean; host?: string } = {}) {
  const { api } = useWorkspace()
  const [entered, setEntry] = useState<{ text: string; typed: boolean } | null>(null)
  const entry = entered ?? (current ? null : { text: '', typed: false })
  const text = entry?.text.trim() ?? ''
  const check = async () => {
    if (any) return { folder: (await api.hosts.listFolders({ path: text, host })).path }
    const repository = await api.hosts.checkFolder({ path: text, host })
    return { folder: repository.folder, repository }
  }
  const { value, problem } = useQuery(text ? check : null, [text, any, host], entry?.typed ? TYPING_PAUSE_MS : 0)
  return {
    path: entry ? value?.folder : (current ?? undefined),
    blank: entry?.text.trim() === '',
    host,
    entry,
    setEntry,
    check: value?.repository,
    problem,
  }
}

export function FolderField({
  folder,
  hint,
  ...props
}: {
  folder: ReturnType<typeof useFolder>
  hint: string
  label?: string
}) {
  const { t } = useTranslation()
  const { label = t('folder.label') } = props
  const { path, entry, setEntry, check, problem } = folder
  // People keep their repositories side by side.
  const last = useLive(({ projects }) => projects.findLast(({ hostId }) => hostId === folder.host)?.path)
  const [changing, setChanging] = useState(false)
  if (!entry) {
    return (
      <FieldGroup label={label}>
        <div className="rounded-[10px] border border-line-strong bg-raised p-2.5 shadow-card">
          <FolderSummary path={path ?? ''}>
            <Button
              size="sm"
              onClick={() => {
                setChanging(true)
                setEntry({ text: path ?? '', typed: false })
              }}
            >
              {t('folder.change')}
            </Button>
          </FolderSummary>
        </div>
        <p className="text-faint text-xs">{hint}</p>
      </FieldGroup>
    )
  }
  const text = entry.text.trim()
  const directory = directoryOf(text)
  const verdict = check && (
    <span className="flex gap-1 text-accent">
      <Check className="mt-0.5 size-3.5" />
      <span className="wrap-anywhere">
        {t(check.remote ? 'folder.ready' : 'folder.readyLocal', {
          branch: check.defaultBranch,
          remote: check.remote ?? '',
        })}
      </span>
    </span>
  )
  // A folder that was only browsed through shows no error.
  const mistake = problem && (entry.typed || text !== directory) && <ProblemText problem={problem} />
  return (
    <div className="space-y-2">
      <TextField
        {...verbatim}
        autoFocus={changing}
        label={label}
        placeholder={t('folder.placeholder')}
        hint={verdict ?? hint}
        error={mistake}
        value={entry.text}
        onChange={({ target }) => setEntry({ text: target.value, typed: true })}
      />
      <FolderBrowser
        host={folder.host}
        directory={text ? directory : directoryOf(last ?? '')}
        filter={entry.typed ? text.slice(directory.length).replace(/^~$/, '') : ''}
        chosen={path}
        onPath={(text) => setEntry({ text, typed: false })}
      />
    </div>
  )
}
