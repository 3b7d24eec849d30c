import { ChevronRight } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Message, Run } from '../../../protocol/model.ts'
import { messagePath, runPath } from '../../addresses.ts'
import { ChannelLink } from '../../layout/channel-link.tsx'
import { QuotedMessage } from '../../messages/quoted-message.tsx'
import { useSpending } from '../../runs/run-facts.tsx'
import { RunOutcome } from '../../runs/run-outcome.tsx'
import { useChannel, useLive } from '../../state/context.ts'
import { useFormat } from '../../ui/format.ts'
import { RunBadge } from '../../ui/run-badge.tsx'

/** One run with its mention and what it posted. */
export function Exchange({ run: fetched, messages }: { run: Run; messages: Message[] }) {
  const { t } = useTranslation()
  const format = useFormat()
  const run = useLive(({ runs }) => runs.find(({ id }) => id === fetched.id)) ?? fetched
  const channel = useChannel(run.channelId)
  const spending = useSpending(run)
  return (
    <li className="overflow-hidden rounded-xl border border-line-strong bg-raised shadow-card">
      <header className="flex h-10 items-center gap-2.5 border-b bg-sunken px-4 text-xs">
        {channel && <ChannelLink channel={channel} href={messagePath(run.mentionId)} />}
        <RunBadge run={run} />
        <span className="min-w-0 flex-1 truncate text-faint">
          {[format.dayAndTime(run.createdAt), ...spending].join(' · ')}
        </span>
        <Link
          href={runPath(run.id)}
          className="-mr-1 flex shrink-0 items-center gap-0.5 rounded font-medium text-soft hover:text-ink"
        >
          {t('run.open')}
          <ChevronRight className="size-3.5" />
        </Link>
      </header>
      <div className="space-y-3 p-4">
        {messages
          .filter(({ id, runId }) => id === run.mentionId || runId === run.id)
          .map((message) => (
            <QuotedMessage key={message.id} message={message} run={run}>
              {message.id === run.replyId && <RunOutcome run={run} listedIn={run.threadId} />}
            </QuotedMessage>
          ))}
      </div>
    </li>
  )
}
