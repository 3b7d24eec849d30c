import { Search } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { limits } from '../../../protocol/limits.ts'
import type { Host } from '../../../protocol/model.ts'
import type { PastSession } from '../../../protocol/village.ts'
import { sessionEntryPath } from '../../addresses.ts'
import { folderName } from '../../folders/folder-summary.tsx'
import { useHostChoice } from '../../folders/host-field.tsx'
import { useWorkspace } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { Loading } from '../../ui/empty.tsx'
import { inputLook } from '../../ui/field.tsx'
import { useFormat } from '../../ui/format.ts'
import { useNow } from '../../ui/hooks.ts'
import { Marked } from '../../ui/marked.tsx'
import { ProblemNote, ProblemText } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Spinner } from '../../ui/status.tsx'
import { rowLook } from './row-look.ts'

const PAGE = 50
const MOST = 5000
const TYPING_PAUSE_MS = 120
/** The index grows in the background, and says nothing when it has. */
const RECHECK_MS = 3000

function Row({ past, open }: { past: PastSession; open: boolean }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { task, match } = past
  const inTask = match?.excerpt === task
  return (
    <li>
      <Link href={sessionEntryPath(past.id, match?.entry)} aria-current={open || undefined} className={rowLook}>
        <div className="flex gap-2.5 *:first:mt-1.5">
          <AgentAvatar provider={past.provider} size="sm" />
          <div className="min-w-0 flex-1 text-faint text-xs">
            <p className="truncate font-medium text-ink text-sm">
              {match && inTask ? <Marked {...match} /> : task || t('past.untitled')}
            </p>
            <p className="flex gap-2">
              <span title={past.cwd} className="flex-1 truncate">
                {folderName(past.cwd)} · {t(`provider.${past.provider}`)}
              </span>
              <span className="shrink-0">{format.recent(past.updatedAt)}</span>
            </p>
            {match && !inTask && (
              <p className="wrap-anywhere mt-0.5 line-clamp-3 text-soft">
                <Marked {...match} />
              </p>
            )}
          </div>
        </div>
      </Link>
    </li>
  )
}

function Records({ host, selectedId }: { host: Host; selectedId: string | null }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [{ text, limit }, setQuery] = useState({ text: '', limit: PAGE })
  const list = () => api.sessions.past({ host: host.id, text: text.trim() || undefined, limit })
  const { value: page, problem } = useFollowing(list, [host.id, text, limit], useNow(RECHECK_MS), TYPING_PAUSE_MS)
  const index = page?.index
  return (
    <>
      <div className="relative m-3 mb-1 shrink-0">
        <Search className="pointer-events-none absolute top-1/2 left-2.5 -translate-y-1/2 text-faint" />
        <input
          type="search"
          maxLength={limits.queryLength}
          aria-label={t('past.search')}
          placeholder={t('past.search')}
          className={cx(inputLook, 'pl-8 [&::-webkit-search-cancel-button]:hidden')}
          value={text}
          onChange={({ target }) => setQuery({ text: target.value, limit: PAGE })}
        />
      </div>
      <div className="min-h-0 flex-1 space-y-2 overflow-y-auto p-2">
        {problem ? <ProblemNote problem={problem} /> : !page && <Loading />}
        {page?.sessions.length === 0 && (
          <p role="status" className="text-balance px-5 py-8 text-center text-faint text-sm">
            {t(text.trim() ? 'past.noMatch' : 'past.none')}
          </p>
        )}
        <ol aria-label={t('past.label')} className="space-y-px">
          {page?.sessions.map((past) => (
            <Row key={past.id} past={past} open={past.id === selectedId} />
          ))}
        </ol>
        {page?.more && limit < MOST && (
          <Button size="sm" className="w-full" onClick={() => setQuery({ text, limit: Math.min(limit * 2, MOST) })}>
            {t('search.more')}
          </Button>
        )}
      </div>
      {index && (index.full || index.done < index.total) && (
        <p className="flex shrink-0 items-center gap-2 border-t px-4 py-2.5 text-faint text-xs">
          {!index.full && <Spinner />}
          {index.full ? t('past.full') : t('past.indexing', { done: index.done, total: index.total })}
        </p>
      )}
    </>
  )
}

export function PastList({ selectedId }: { selectedId: string | null }) {
  const { t } = useTranslation()
  const { hosts, host, pick } = useHostChoice()
  return (
    <>
      {hosts.length > 1 && (
        <div className="mx-3 mt-3">
          <select
            aria-label={t('machines.one')}
            className={inputLook}
            value={host?.id}
            onChange={({ target }) => pick(target.value)}
          >
            {hosts.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </div>
      )}
      {host?.summaries && host.terminals ? (
        <Records key={host.id} host={host} selectedId={selectedId} />
      ) : (
        <div className="text-balance px-5 py-8 text-center text-faint text-sm">
          {host ? (
            <ProblemText
              problem={{ code: host.summaries ? 'terminalsOff' : 'summariesOff', params: { name: host.name } }}
            />
          ) : (
            t('sharing.noMachine')
          )}
        </div>
      )}
    </>
  )
}
