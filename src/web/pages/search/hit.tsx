import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { providerIds } from '../../../protocol/provider.ts'
import type { SearchHit } from '../../../protocol/reports.ts'
import { messagePath, runPath, sessionEntryPath } from '../../addresses.ts'
import { usePartner } from '../../layout/channel-title.ts'
import { useChannel, useLive } from '../../state/context.ts'
import { AgentAvatar, Logo, PersonAvatar } from '../../ui/avatar.tsx'
import { cx } from '../../ui/cx.ts'
import { useFormat } from '../../ui/format.ts'
import { Marked } from '../../ui/marked.tsx'
import { plainExcerpt } from '../../ui/plain.ts'
import { Badge } from '../../ui/status.tsx'

export function Hit({
  hit: { kind, id, seq, entry, excerpt, marks, channelId, threadId, author, at },
}: {
  hit: SearchHit
}) {
  const { t } = useTranslation()
  const format = useFormat()
  const channel = useChannel(channelId)
  const partner = usePartner(channel)
  const cli = kind === 'session' ? providerIds.find((id) => id === author) : undefined
  const provider = useLive(({ agents }) => cli ?? agents.find(({ handle }) => handle === author)?.provider)
  const notice = author === 'thorp'
  return (
    <li>
      <Link
        href={{ message: messagePath(id), transcript: runPath(id, seq), session: sessionEntryPath(id, entry) }[kind]}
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
            <span className="truncate font-semibold text-base text-ink leading-5">
              {notice ? t('name') : cli ? t(`provider.${cli}`) : author}
            </span>
            {cli ? (
              <Badge>{t('session.label')}</Badge>
            ) : (
              <span className="truncate">
                {partner
                  ? t('direct.with', { name: partner.name })
                  : t(threadId && kind === 'message' ? 'search.inThread' : 'search.in', { name: channel?.name ?? '' })}
              </span>
            )}
            {kind === 'transcript' && <Badge>{t('transcript.label')}</Badge>}
            <span title={format.full(at)} className="ml-auto shrink-0">
              {format.recent(at)}
            </span>
          </p>
          <p className={cx('wrap-anywhere text-soft', kind !== 'message' && 'text-sm')}>
            <Marked {...(kind === 'message' ? plainExcerpt({ excerpt, marks }) : { excerpt, marks })} />
          </p>
        </div>
      </Link>
    </li>
  )
}
