import { useTranslation } from 'react-i18next'
import { Redirect } from 'wouter'
import { channelPath } from '../addresses.ts'
import { Missing } from '../layout/missing.tsx'
import { useChannel, useWorkspace } from '../state/context.ts'
import { Loading } from '../ui/empty.tsx'
import { useQuery } from '../ui/query.ts'

/** Leads on to a message's place in its channel or thread. */
export function MessageLink({ id }: { id: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value: message, problem } = useQuery(() => api.messages.get({ id }), [id])
  const channel = useChannel(message?.channelId)
  if (problem) return <Missing title={t('missing.message')} problem={problem} />
  if (!message || !channel) return <Loading />
  if (message.deletedAt && message.replyCount === 0)
    return (
      <Missing
        title={t('message.deleted')}
        text={channel.direct ? undefined : t('missing.deleted', { name: channel.name })}
      />
    )
  return <Redirect replace to={`${channelPath(channel.name, message.threadId)}?at=${message.seq}`} />
}
