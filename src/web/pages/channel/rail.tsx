import { Bot, Pencil, Plus, UserPlus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Agent, Channel } from '../../../protocol/model.ts'
import { AgentRow } from '../../agents/agent-row.tsx'
import { useChannelSheets } from '../../channels/use-channel-sheets.tsx'
import { useMuting } from '../../channels/use-muting.ts'
import { useAgents, useRights } from '../../state/context.ts'
import { lazily } from '../../ui/boundary.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Menu } from '../../ui/menu.tsx'
import { Section } from '../../ui/section.tsx'
import { Members } from './members.tsx'
import { Workplace } from './workplace.tsx'

const Exchanges = lazily(async () => (await import('./exchanges.tsx')).Exchanges)
const ChannelSchedules = lazily(async () => (await import('../../schedules/channel-schedules.tsx')).ChannelSchedules)
const RoomSpend = lazily(async () => (await import('../../usage/room-spend.tsx')).RoomSpend)

interface Props {
  channel: Channel
  /** Called before another sheet opens. */
  onLeave(): void
  onMention(agent: Agent): void
}

export function Rail({ channel, onLeave, onMention }: Props) {
  const { t } = useTranslation()
  const may = useRights(channel.id)
  const sheets = useChannelSheets()
  const muting = useMuting({ channelId: channel.id, threadId: null })
  const open = (sheet: 'settings' | 'members' | 'agent', agent?: Agent) => {
    onLeave()
    sheets[sheet](channel, agent)
  }
  const onSettings = () => open('settings')
  const agents = useAgents(channel.id)
  const add = may.post && (
    <Menu
      align="end"
      trigger={
        <Button size="sm" variant="ghost" icon={Plus} className="px-1.5!">
          {t('rail.add')}
        </Button>
      }
      items={[
        { icon: Bot, label: t('rail.addAgent'), hint: t('rail.addAgentHint'), onPick: () => open('agent') },
        { icon: UserPlus, label: t('rail.addPerson'), hint: t('rail.addPersonHint'), onPick: () => open('members') },
      ]}
    />
  )
  const where = (
    <Section
      title={t('rail.where')}
      action={
        (may.post || may.manage) && (
          <IconButton
            label={t('channel.settings')}
            icon={Pencil}
            className="[&_.lucide]:size-3.5"
            onClick={onSettings}
          />
        )
      }
    >
      {channel.repo ? (
        <Workplace channel={channel} repo={channel.repo} />
      ) : (
        <>
          <p className="mb-3 text-faint text-sm">{t('rail.noFolder')}</p>
          {may.manage && (
            <Button size="sm" onClick={onSettings}>
              {t('rail.chooseFolder')}
            </Button>
          )}
        </>
      )}
    </Section>
  )
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      {!channel.room && where}
      <Section title={t('rail.agents')} action={add}>
        {agents.length === 0 && <p className="text-faint text-sm">{t('rail.noAgents')}</p>}
        <ul className="-my-1.5 empty:hidden">
          {agents.map((agent) => (
            <AgentRow
              key={agent.id}
              agent={agent}
              onMention={() => onMention(agent)}
              onEdit={() => open('agent', agent)}
            />
          ))}
        </ul>
      </Section>
      {(channel.room || agents.some(({ peers }) => peers)) && <Exchanges channelId={channel.id} />}
      {channel.room && <RoomSpend channel={channel} />}
      {channel.room && where}
      <Section
        title={t('members.title')}
        action={
          may.post && (
            <IconButton
              label={t('members.addTitle')}
              icon={UserPlus}
              className="[&_.lucide]:size-3.5"
              onClick={() => open('members')}
            />
          )
        }
      >
        <Members channel={channel} />
      </Section>
      <ChannelSchedules channelId={channel.id} onLeave={onLeave} />
      <Section title={t('mute.title')}>
        <Button size="sm" icon={muting.icon} onClick={muting.toggle}>
          {muting.label}
        </Button>
        {muting.muted && <p className="mt-2 text-faint text-xs">{t('mute.hint')}</p>}
      </Section>
      {channel.topic && (
        <Section title={t('channel.topic')}>
          <p className="wrap-anywhere text-sm text-soft">{channel.topic}</p>
        </Section>
      )}
    </div>
  )
}
