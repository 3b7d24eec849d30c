import { AtSign, CheckCheck } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Message } from '../../../protocol/model.ts'
import { messagePath } from '../../addresses.ts'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { QuotedMessage } from '../../messages/quoted-message.tsx'
import { channelMentions } from '../../state/attention.ts'
import { useChangeCount, useChannel, useLive, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { Empty, Loading } from '../../ui/empty.tsx'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Badge } from '../../ui/status.tsx'
import { useProblemToast } from '../../ui/toast.tsx'

const PAGE = 50
/** The API's largest page. Search finds older ones. */
const MOST = 1000

function Row({ message }: { message: Message }) {
  const { t } = useTranslation()
  const format = useFormat()
  const name = useChannel(message.channelId)?.name ?? ''
  const unread = useLive(({ mentions }) => mentions.some(({ messageId }) => messageId === message.id))
  return (
    <li className={cx('relative px-4 pt-2.5 pb-3', unread ? 'bg-wait-wash' : 'hover:bg-hover')}>
      <p className="mb-1.5 flex items-center gap-2 text-faint text-xs">
        {/* The link covers its row, below the links of the message itself. */}
        <Link
          href={messagePath(message.id)}
          className="truncate font-medium outline-none after:absolute after:inset-0 after:rounded-xl after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
        >
          {t(message.threadId ? 'mentions.inThread' : 'mentions.in', { name })}
        </Link>
        <span className="shrink-0 first-letter:uppercase">{format.day(message.createdAt)}</span>
        <span className="ml-auto flex">{unread && <Badge tone="wait">{t('message.new')}</Badge>}</span>
      </p>
      <div className="[&_:is(a,button,figure)]:relative">
        <QuotedMessage message={message} />
      </div>
    </li>
  )
}

export function MentionsPage() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [limit, setLimit] = useState(PAGE)
  const myId = useLive(({ me }) => me.id)
  const unread = useLive((state) => channelMentions(state).length)
  const version = useChangeCount(
    (change) => change.type === 'mention' || (change.type === 'message' && change.message.notified.includes(myId)),
  )
  const { value, problem, behind } = useFollowing(() => api.mentions.list({ limit }), [limit], version)
  const clear = useAction(() => api.mentions.markRead({}), useProblemToast())
  return (
    <Page>
      <TitledHeader title={t('mentions.title')} icon={AtSign}>
        {unread > 0 && (
          <Button size="sm" variant="ghost" icon={CheckCheck} busy={clear.busy} onClick={() => clear.run()}>
            <span className="max-sm:sr-only">{t('mentions.markRead')}</span>
          </Button>
        )}
      </TitledHeader>
      {!value && !problem && <Loading />}
      {value?.mentions.length === 0 && !problem ? (
        <Empty title={t('mentions.none')} text={t('mentions.noneText')} />
      ) : (
        <Column>
          {problem && <ProblemNote problem={problem} />}
          <ul className="divide-y overflow-hidden rounded-xl border empty:hidden">
            {value?.mentions.map(({ message }) => (
              <Row key={message.id} message={message} />
            ))}
          </ul>
          {value?.more && limit < MOST && (
            <Button busy={behind} onClick={() => setLimit(limit + PAGE)}>
              {t('search.more')}
            </Button>
          )}
        </Column>
      )}
    </Page>
  )
}
