import { CornerDownRight } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { useChannel, useRights, useSeat } from '../state/context.ts'

export const threadLinkLook =
  'mt-1 -ml-1.5 flex w-fit max-w-full items-center gap-1.5 whitespace-nowrap rounded-md px-1.5 py-1 text-xs hover:bg-press pointer-coarse:min-h-11 [&_.lucide]:size-3.5'

/** Leads to the thread that continues a run's branch. A new mention in the channel would start another. */
export function FollowUp({ run }: { run: Run }) {
  const { t } = useTranslation()
  const [channel, seat, may] = [useChannel(run.channelId), useSeat(run), useRights(run.channelId)]
  const over = run.to.length > 0 || run.pull?.state === 'merged' || run.pull?.state === 'closed'
  if (!channel || !seat || !may.post || !run.publication?.stat || over) return null
  return (
    <Link href={channelPath(channel.name, run.threadId ?? run.replyId)} className={threadLinkLook}>
      <CornerDownRight className="text-accent" />
      <span className="mr-1 font-semibold text-accent">{t('thread.followUp')}</span>{' '}
      <span className="truncate text-faint max-sm:hidden">{t('thread.followUpHint')}</span>
    </Link>
  )
}
