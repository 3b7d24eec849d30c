import { BellOff, Hand, MessageSquareText } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Channel, Message } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { threadLinkLook } from '../runs/follow-up.tsx'
import { useLive } from '../state/context.ts'
import { isAsking, isLive, unreadIn } from '../state/state.ts'
import { useFormat } from '../ui/format.ts'
import { MentionCount, Spinner } from '../ui/status.tsx'

export function ThreadSummary({ root, channel }: { root: Message; channel: Channel }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { asking, working } = useLive(({ runs, requests }) => {
    const inside = runs.filter(({ threadId }) => threadId === root.id)
    return {
      asking: inside.find((run) => isAsking(run, requests))?.handle,
      working: inside.find(isLive)?.handle,
    }
  })
  const { unread, muted, mentions } = useLive((state) => ({
    unread: unreadIn(state, { channelId: channel.id, threadId: root.id })?.count,
    muted: state.mutes.some(({ threadId }) => threadId === root.id),
    mentions: channel.direct ? 0 : state.mentions.filter(({ threadId }) => threadId === root.id).length,
  }))
  // A run goes on although its mention is deleted.
  if (root.replyCount === 0 && !working) return null
  return (
    <Link href={channelPath(channel.name, root.id)} className={threadLinkLook}>
      <MessageSquareText className="text-accent" />
      <span className="mr-1 font-semibold text-accent">{t('thread.replies', { count: root.replyCount })}</span>
      {muted && <BellOff role="img" aria-label={t('mute.muted')} className="text-faint" />}
      {mentions > 0 && <MentionCount count={mentions} />}
      {unread && !muted && (
        <span className="mr-1 flex items-center gap-1 font-semibold text-sky before:size-1.5 before:rounded-full before:bg-current">
          {t('thread.new', { count: unread })}
        </span>
      )}
      {asking ? <Hand className="text-wait" /> : working && <Spinner className="size-3! text-faint" />}
      <span className={asking ? 'truncate font-medium text-wait' : 'truncate text-faint'}>
        {asking
          ? t('thread.asking', { handle: asking })
          : working
            ? t('thread.working', { handle: working })
            : t('thread.last', { time: format.recent(root.lastReplyAt ?? root.createdAt) })}
      </span>
    </Link>
  )
}
