import { CornerUpLeft, MessageSquareText } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Channel, Message, Run } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { Markdown } from '../markdown/markdown.tsx'
import { PublicationCard } from '../runs/publication-card.tsx'
import { RunCard } from '../runs/run-card.tsx'
import { useLive } from '../state/context.ts'
import { AgentAvatar, Logo, PersonAvatar } from '../ui/avatar.tsx'
import { IconButton } from '../ui/button.tsx'
import { CopyButton } from '../ui/copy.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { ProblemText } from '../ui/problem.tsx'
import { Badge } from '../ui/status.tsx'
import { Time } from '../ui/time.tsx'
import { OutgoingState } from './outgoing-state.tsx'
import type { Row } from './rows.ts'
import { ThreadSummary } from './thread-summary.tsx'

function Divider({ label }: { label: string }) {
  return (
    <div className="flex items-center gap-3 px-3 pt-3 pb-1 font-medium text-faint text-xs before:flex-1 before:border-t after:flex-1 after:border-t md:px-5">
      <span className="first-letter:uppercase">{label}</span>
    </div>
  )
}

function useAuthor({ kind, author, authorId }: Message, run: Run | undefined) {
  const { t } = useTranslation()
  const name = useLive(({ people }) => people.find(({ id }) => id === authorId)?.name ?? author)
  const provider = useLive(({ agents }) => agents.find(({ id }) => id === authorId)?.provider) ?? run?.provider
  if (kind === 'notice') return { name: t('name'), avatar: <Logo />, role: t('message.notice') }
  if (kind === 'agent' && provider)
    return { name, avatar: <AgentAvatar provider={provider} />, role: t(`provider.${provider}`) }
  return { name, avatar: <PersonAvatar name={name} />, role: null }
}

function Body({ message }: { message: Message }) {
  // An agent's text wakes nobody, so its handles are not dressed as mentions.
  const handles = useLive(({ agents }) =>
    agents
      .filter(({ channelId }) => message.kind === 'person' && channelId === message.channelId)
      .map(({ handle }) => handle),
  )
  if (message.problem) return <ProblemText problem={message.problem} />
  if (message.kind === 'notice') return <p className="wrap-anywhere whitespace-pre-wrap">{message.text}</p>
  return <Markdown text={message.text} handles={handles} />
}

interface Props {
  row: Row
  channel: Channel
  /** The thread that it is shown in, if any. */
  threadId: string | null
  marked: boolean
  onShow(messageId: string): void
}

export function MessageRow({ row, channel, threadId, marked, onShow }: Props) {
  const { message, outgoing, newDay, grouped, quotes } = row
  const { t } = useTranslation()
  const format = useFormat()
  const [, navigate] = useLocation()
  const source = useLive(({ runs }) => runs.find(({ id }) => id === message.runId))
  const woken = useLive(({ runs }) => runs.filter(({ mentionId }) => mentionId === message.id))
  const { name, avatar, role } = useAuthor(message, source)
  return (
    <div>
      {newDay && <Divider label={format.day(message.createdAt)} />}
      <article
        aria-label={name}
        aria-busy={outgoing && !outgoing.problem}
        tabIndex={-1}
        className={cx(
          'group relative px-3 pb-1 outline-none transition-colors md:px-5',
          grouped ? 'pt-0.5' : 'mt-1.5 pt-1.5',
          marked ? 'bg-accent-wash' : 'hover:bg-hover/60',
        )}
      >
        {quotes && source && (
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
            {!grouped && (
              <header className="flex items-baseline gap-2 leading-5">
                <span className="truncate font-semibold">{name}</span>
                {role && <Badge>{role}</Badge>}
                <Time at={message.createdAt} className="shrink-0 text-faint text-xs" />
              </header>
            )}
            <div className={cx(message.progress && 'flex items-baseline gap-2 text-soft', outgoing && 'text-soft')}>
              {message.progress && <Badge>{t('message.progress')}</Badge>}
              <div className="min-w-0">
                <Body message={message} />
              </div>
            </div>
            {outgoing && <OutgoingState outgoing={outgoing} />}
            {source?.replyId === message.id && <PublicationCard run={source} />}
            {woken.map((run) => (
              <RunCard key={run.id} run={run} />
            ))}
            {!threadId && <ThreadSummary root={message} channel={channel} />}
          </div>
        </div>
        {!outgoing && (
          <div className="pointer-events-none absolute -top-2.5 right-4 z-10 flex rounded-lg border bg-raised p-0.5 opacity-0 shadow-card focus-within:opacity-100 pointer-coarse:group-focus-within:pointer-events-auto pointer-coarse:group-focus-within:opacity-100 group-hover:pointer-events-auto group-hover:opacity-100">
            {!threadId && (
              <IconButton
                label={t('message.reply')}
                icon={MessageSquareText}
                onClick={() => navigate(channelPath(channel.name, message.id))}
              />
            )}
            <CopyButton text={message.text} label={t('message.copy')} />
          </div>
        )}
      </article>
      {message.id === threadId && message.replyCount > 0 && (
        <Divider label={t('thread.replies', { count: message.replyCount })} />
      )}
    </div>
  )
}
