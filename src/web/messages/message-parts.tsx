import { Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Message, Run } from '../../protocol/model.ts'
import { agentPath, schedulePath } from '../addresses.ts'
import { Attachments } from '../files/attachments.tsx'
import { Markdown } from '../markdown/markdown.tsx'
import { useLive } from '../state/context.ts'
import { AgentAvatar, Logo, PersonAvatar } from '../ui/avatar.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { ProblemText } from '../ui/problem.tsx'
import { Badge } from '../ui/status.tsx'
import { Time } from '../ui/time.tsx'

/** Who wrote a message. `run` is the one that it came from, which still knows a removed agent. */
export function useAuthor({ kind, author, authorId, createdAt, scheduleId }: Message, run: Run | undefined) {
  const { t } = useTranslation()
  const known = useLive(({ people }) => people.find(({ id }) => id === authorId)?.name ?? author)
  const found = useLive(({ agents }) => agents.find(({ id }) => id === authorId)?.provider) ?? run?.provider
  const provider = kind === 'agent' ? found : undefined
  const name = kind === 'notice' ? t('name') : known
  const role = kind === 'notice' ? t('message.notice') : provider && t(`provider.${provider}`)
  return {
    name,
    avatar:
      kind === 'notice' ? <Logo /> : provider ? <AgentAvatar provider={provider} /> : <PersonAvatar name={name} />,
    byline: (
      <header className="flex items-baseline gap-2 leading-5">
        {provider ? (
          <Link href={agentPath(author)} className="truncate rounded font-semibold hover:underline">
            {name}
          </Link>
        ) : (
          <span className="truncate font-semibold">{name}</span>
        )}
        {role && <Badge>{role}</Badge>}
        {scheduleId && (
          <Link href={schedulePath(scheduleId)} className="flex rounded">
            <Badge tone="good">{t('schedule.posted')}</Badge>
          </Link>
        )}
        <Time at={createdAt} className="shrink-0 text-faint text-xs" />
      </header>
    ),
  }
}

function Text({ message }: { message: Message }) {
  // An agent's text wakes nobody, so its handles are not styled as mentions.
  const handles = useLive(({ agents }) =>
    agents
      .filter(({ channelId }) => message.kind === 'person' && channelId === message.channelId)
      .map(({ handle }) => handle),
  )
  const people = useLive((state) => state.people.filter(({ revoked }) => message.kind === 'person' && !revoked))
  // Each reaction brings the message anew, which is no reason to parse it again.
  const notified = useLive(() => message.notified)
  if (message.problem) return <ProblemText problem={message.problem} />
  if (message.kind === 'notice') return <p className="wrap-anywhere whitespace-pre-wrap">{message.text}</p>
  return <Markdown text={message.text} handles={handles} people={people} notified={notified} />
}

export function MessageBody({ message, faded }: { message: Message; faded?: boolean }) {
  const { t } = useTranslation()
  const format = useFormat()
  const progress = message.progress && message.kind !== 'notice'
  const { editedAt, deletedAt, attachments } = message
  if (deletedAt) {
    return (
      <p className="flex items-center gap-1.5 text-faint">
        <Trash2 className="size-3.5" />
        {t('message.deleted')}
      </p>
    )
  }
  return (
    <>
      <div className={cx(progress && 'flex items-baseline gap-2', (message.progress || faded) && 'text-soft')}>
        {progress && <Badge>{t('message.progress')}</Badge>}
        <div className={cx('min-w-0', editedAt !== null && 'edited')}>
          <Text message={message} />
          {editedAt && (
            <span title={format.full(editedAt)} className="whitespace-nowrap text-faint text-xs">
              {' '}
              {t('message.edited')}
            </span>
          )}
        </div>
      </div>
      {attachments.length > 0 && <Attachments attachments={attachments} />}
    </>
  )
}
