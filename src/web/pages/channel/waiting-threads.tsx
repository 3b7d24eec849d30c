import { ArrowRight, Hand } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Channel } from '../../../protocol/model.ts'
import { channelPath } from '../../addresses.ts'
import { useLive } from '../../state/context.ts'
import { isAsking } from '../../state/state.ts'

/** Points to the first run that waits in a closed thread, whose root may be far out of view. */
export function WaitingThreads({ channel, openThreadId }: { channel: Channel; openThreadId: string | null }) {
  const { t } = useTranslation()
  const [first, ...others] = useLive(({ runs, requests }) =>
    runs.filter(
      (run) => run.channelId === channel.id && run.threadId && run.threadId !== openThreadId && isAsking(run, requests),
    ),
  )
  if (!first) return null
  return (
    <Link
      href={channelPath(channel.name, first.threadId)}
      className="mx-3 mb-2 flex shrink-0 animate-rise items-center gap-2 rounded-lg border border-wait-fill/40 bg-wait-wash px-3 py-1.5 text-sm hover:border-wait-fill md:mx-5"
    >
      <Hand className="text-wait" />
      <span className="truncate font-medium">{t('thread.waiting', { handle: first.handle })}</span>
      <span className="min-w-0 flex-1 truncate text-soft">{first.excerpt}</span>
      {others.length > 0 && (
        <span className="shrink-0 text-soft text-xs">{t('thread.waitingMore', { count: others.length })}</span>
      )}
      <ArrowRight className="text-wait" />
    </Link>
  )
}
