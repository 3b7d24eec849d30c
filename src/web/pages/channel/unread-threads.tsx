import { MessageSquareDot } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Channel } from '../../../protocol/model.ts'
import { channelPath } from '../../addresses.ts'
import { heardUnread } from '../../state/attention.ts'
import { useLive } from '../../state/context.ts'

/** Leads to the thread that has been unread the longest, whose root may be far out of view. */
export function UnreadThreads({ channel, openThreadId }: { channel: Channel; openThreadId: string | null }) {
  const { t } = useTranslation()
  const threads = useLive((state) =>
    heardUnread(state)
      .filter(({ channelId, threadId }) => channelId === channel.id && threadId && threadId !== openThreadId)
      .sort((a, b) => a.firstSeq - b.firstSeq),
  )
  if (!threads[0]) return null
  const label = t('thread.unread', { count: threads.length })
  return (
    <Link
      href={channelPath(channel.name, threads[0].threadId)}
      aria-label={label}
      className="flex h-7 pointer-coarse:h-11 shrink-0 animate-fade items-center gap-1.5 rounded-full bg-sky/12 px-2.5 font-medium text-sky text-xs hover:bg-sky/20"
    >
      <MessageSquareDot className="size-3.5" />
      <span className="max-sm:hidden">{label}</span>
      <span className="sm:hidden">{threads.length}</span>
    </Link>
  )
}
