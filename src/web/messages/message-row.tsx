import { CornerUpLeft } from 'lucide-react'
import { memo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { offeredHandle } from '../../protocol/mentions.ts'
import type { Channel } from '../../protocol/model.ts'
import { FollowUp } from '../runs/follow-up.tsx'
import { RunCard } from '../runs/run-card.tsx'
import { RunOutcome } from '../runs/run-outcome.tsx'
import { useLive } from '../state/context.ts'
import { ComparisonBar } from '../tasks/comparison-bar.tsx'
import { lazily } from '../ui/boundary.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { Time } from '../ui/time.tsx'
import { Addressees } from './addressees.tsx'
import { MessageEditor } from './message-editor.tsx'
import { MessageBody, useAuthor } from './message-parts.tsx'
import { MessageToolbar } from './message-toolbar.tsx'
import { OutgoingState } from './outgoing-state.tsx'
import { Reactions } from './reactions.tsx'
import type { Row } from './rows.ts'
import { ThreadSummary } from './thread-summary.tsx'

const WakeOffer = lazily(async () => (await import('./wake-offer.tsx')).WakeOffer)

/** With `fresh`, unread messages begin below it. */
function Divider({ label, fresh }: { label?: string; fresh?: boolean }) {
  const { t } = useTranslation()
  const rule = <span className={cx('flex-1 border-t', fresh && 'border-sky/60')} />
  return (
    <div className="relative flex items-center px-3 pt-3 pb-1 font-medium text-faint text-xs md:px-5">
      {rule}
      {label && <span className="px-3 first-letter:uppercase">{label}</span>}
      <span className="flex flex-1 items-center gap-2">
        {rule}
        {fresh && <span className="font-semibold text-sky">{t('message.new')}</span>}
      </span>
    </div>
  )
}

interface Props {
  row: Row
  channel: Channel
  /** The thread that it is shown in, if any. */
  threadId: string | null
  marked: boolean
  firstNew: boolean
  editing: boolean
  onShow(messageId: string): void
}

export const MessageRow = memo(({ row, channel, threadId, marked, firstNew, editing, onShow }: Props) => {
  const { message, outgoing, newDay, quotes } = row
  const { t } = useTranslation()
  const format = useFormat()
  const source = useLive(({ runs }) => runs.find(({ id }) => id === message.runId))
  const woken = useLive(({ runs }) => runs.filter(({ mentionId }) => mentionId === message.id))
  const comparison = useLive(({ tasks }) => woken[0] && tasks.find(({ id }) => id === woken[0]?.taskId)?.comparison)
  const forMe = useLive(({ me }) => message.notified.includes(me.id) && !message.deletedAt && !channel.direct)
  const { name, avatar, byline } = useAuthor(message, source)
  // A toolbar costs more than the rest of its row, so rows that only scroll past have none.
  const [touched, setTouched] = useState(false)
  // The list knows its rows' sizes by their index, so a deleted one stays in it, without a height.
  if (row.hidden) return <div />
  const grouped = row.grouped && !firstNew
  const place = { channelId: channel.id, threadId }
  const open = editing && !message.deletedAt
  const handles = source?.replyId === message.id ? source.to : []
  // A person's text shows whom it calls.
  const addressed = message.kind === 'agent' && handles.length + message.notified.length > 0 && !message.deletedAt
  const offered = offeredHandle(message.problem)
  return (
    <div>
      {(newDay || firstNew) && <Divider label={newDay ? format.day(message.createdAt) : undefined} fresh={firstNew} />}
      <article
        aria-label={name}
        aria-busy={outgoing && !outgoing.problem}
        aria-current={marked || undefined}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard reaches the toolbar through its row.
        tabIndex={0}
        onFocus={() => setTouched(true)}
        onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setTouched(true)}
        className={cx(
          'group relative px-3 pb-1 -outline-offset-2 transition-colors md:px-5',
          grouped ? 'pt-0.5' : 'mt-1.5 pt-1.5',
          marked
            ? 'bg-accent-wash shadow-[inset_2px_0_var(--color-accent)]'
            : forMe
              ? 'bg-wait-wash shadow-[inset_2px_0_var(--color-wait-fill)]'
              : 'hover:bg-hover/60 has-aria-expanded:bg-hover/60',
        )}
      >
        {quotes && source?.excerpt && (
          <button
            type="button"
            aria-label={t('message.inReplyTo', { excerpt: source.excerpt })}
            className="mb-0.5 ml-12 flex max-w-[calc(100%-3rem)] items-center gap-1.5 rounded text-faint text-xs hover:text-ink"
            onClick={() => onShow(source.mentionId)}
          >
            <CornerUpLeft className="size-3" />
            <span className="truncate">{source.excerpt}</span>
          </button>
        )}
        <div className="flex gap-3">
          <div className="flex w-9 shrink-0 justify-center pt-0.5">
            {grouped ? (
              <Time
                at={message.createdAt}
                className="whitespace-nowrap pt-0.5 text-2xs text-faint opacity-0 group-hover:opacity-100"
              />
            ) : (
              avatar
            )}
          </div>
          <div className="min-w-0 max-w-200 flex-1">
            {!grouped && byline}
            {addressed && <Addressees handles={handles} personIds={message.notified} />}
            {open ? <MessageEditor message={message} /> : <MessageBody message={message} faded={Boolean(outgoing)} />}
            {offered && <WakeOffer notice={message} handle={offered} quotes={quotes} />}
            {message.reactions.length > 0 && <Reactions message={message} />}
            {outgoing && <OutgoingState outgoing={outgoing} />}
            {source?.replyId === message.id && <RunOutcome run={source} listedIn={threadId} linked />}
            {comparison?.id === message.id && (
              <ComparisonBar comparison={comparison} className="mt-2 mb-1 max-w-160 rounded-xl border" />
            )}
            {woken.map((run) => (
              <RunCard key={run.id} run={run} />
            ))}
            {!threadId && source?.replyId === message.id && message.replyCount === 0 && <FollowUp run={source} />}
            {!threadId && <ThreadSummary root={message} channel={channel} />}
          </div>
        </div>
        {touched && !outgoing && !open && !message.deletedAt && (
          <MessageToolbar message={message} channel={channel} place={place} />
        )}
      </article>
      {message.id === threadId && message.replyCount > 0 && (
        <Divider label={t('thread.replies', { count: message.replyCount })} />
      )}
    </div>
  )
})
