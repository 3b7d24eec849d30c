import { Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Agent, Channel } from '../../../protocol/model.ts'
import { ChannelIcon } from '../../layout/channel-icon.tsx'
import { useAgents, useRights } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { Empty } from '../../ui/empty.tsx'

/** What stands above a channel's first message. */
export function ChannelStart({ channel }: { channel: Channel }) {
  const { t } = useTranslation()
  return (
    <div className="px-3 pt-8 pb-1 md:px-5">
      <span className="grid size-9 place-items-center rounded-[10px] bg-press text-soft">
        <ChannelIcon channel={channel} className="size-4.5" />
      </span>
      <h2 className="wrap-anywhere mt-3 font-semibold text-xl">{channel.name}</h2>
      <p className="wrap-anywhere text-faint">
        {t(channel.private ? 'channel.startPrivate' : channel.room ? 'room.start' : 'channel.start')}
      </p>
    </div>
  )
}

export function EmptyChannel({
  channel,
  onAdd,
  onMention,
}: {
  channel: Channel
  onAdd(): void
  onMention(agent: Agent): void
}) {
  const { t } = useTranslation()
  const agents = useAgents(channel.id)
  const may = useRights(channel.id)
  const title = t('channel.emptyTitle', { name: channel.name })
  if (!may.post) return <Empty title={t('channel.noMessages')} />
  if (agents.length === 0) {
    return (
      <Empty title={title} text={t('channel.emptyNoAgents')}>
        <Button variant="primary" icon={Plus} onClick={onAdd}>
          {t('channel.addAgent')}
        </Button>
      </Empty>
    )
  }
  return (
    <Empty title={title} text={t(channel.room ? 'room.emptyText' : 'channel.emptyText')}>
      {agents.map((agent) => (
        <Button key={agent.id} className="pl-2.5!" onClick={() => onMention(agent)}>
          <AgentAvatar provider={agent.provider} size="xs" />
          {t('channel.ask', { handle: agent.handle })}
        </Button>
      ))}
    </Empty>
  )
}
