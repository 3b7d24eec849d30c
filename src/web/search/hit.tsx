import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { SearchHit } from '../../protocol/reports.ts'
import { messagePath, runPath } from '../addresses.ts'
import { useChannel, useLive } from '../state/context.ts'
import { AgentAvatar, Logo, PersonAvatar } from '../ui/avatar.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { Badge } from '../ui/status.tsx'

export function Hit({ hit: { kind, id, seq, excerpt, marks, channelId, threadId, author, at } }: { hit: SearchHit }) {
  const { t } = useTranslation()
  const format = useFormat()
  const channel = useChannel(channelId)
  const provider = useLive(({ agents }) => agents.find(({ handle }) => handle === author)?.provider)
  const notice = author === 'thorp'
  return (
    <li>
      <Link
        href={kind === 'message' ? messagePath(id) : runPath(id, seq)}
        className="flex gap-3 rounded-xl px-3 py-2.5 -outline-offset-2 hover:bg-hover"
      >
        {notice ? (
          <span className="shrink-0">
            <Logo />
          </span>
        ) : provider ? (
          <AgentAvatar provider={provider} />
        ) : (
          <PersonAvatar name={author} />
        )}
        <div className="min-w-0 flex-1">
          <p className="flex items-baseline gap-2 text-faint text-xs leading-5">
            <span className="truncate font-semibold text-base text-ink leading-5">{notice ? t('name') : author}</span>
            <span className="truncate">
              {t(threadId && kind === 'message' ? 'search.inThread' : 'search.in', { name: channel?.name ?? '' })}
            </span>
            {kind === 'transcript' && <Badge>{t('transcript.label')}</Badge>}
            <span title={format.full(at)} className="ml-auto shrink-0">
              {format.recent(at)}
            </span>
          </p>
          <p className={cx('wrap-anywhere text-soft', kind === 'transcript' && 'text-sm')}>
            {marks.flatMap(([start, end], index) => [
              excerpt.slice(marks[index - 1]?.[1] ?? 0, start),
              <mark key={start} className="rounded-[3px] bg-wait-fill/30 font-medium text-ink">
                {excerpt.slice(start, end)}
              </mark>,
            ])}
            {excerpt.slice(marks.at(-1)?.[1] ?? 0)}
          </p>
        </div>
      </Link>
    </li>
  )
}
