import { Bot, Settings2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Agent, Handle } from '../../../protocol/model.ts'
import { channelPath } from '../../addresses.ts'
import { AgentState } from '../../agents/agent-row.tsx'
import { Caveats } from '../../agents/caveats.tsx'
import { useChannelSheets } from '../../channels/use-channel-sheets.tsx'
import { ChannelLink } from '../../layout/channel-link.tsx'
import { Missing } from '../../layout/missing.tsx'
import { Column, Page, PageHeader } from '../../layout/page.tsx'
import { useChannel, useLive, useOtherName, useWorkspace } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Loading } from '../../ui/empty.tsx'
import { ProblemNote } from '../../ui/problem.tsx'
import { useQuery } from '../../ui/query.ts'
import { Badge } from '../../ui/status.tsx'
import { Exchange } from './exchange.tsx'
import { useHistory } from './use-history.ts'

const headingLook = 'mb-2 font-semibold text-sm'

function Seat({ agent, mine }: { agent: Agent; mine: boolean }) {
  const { t } = useTranslation()
  const channel = useChannel(agent.channelId)
  const sheets = useChannelSheets()
  if (!channel) return null
  const level = agent.peers && !channel.room ? t('peers.mark') : t(`permissions.${agent.permissions}.title`)
  const settings = [level, t(`memory.${agent.memory}.title`), agent.model]
  return (
    <li className="flex items-center gap-x-3 py-2.5 pr-2.5 pl-4">
      <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-3">
        <div className="min-w-0 text-sm">
          <ChannelLink channel={channel} href={channelPath(channel.name)} />
          <p className="wrap-anywhere text-faint text-xs">{settings.filter(Boolean).join(' · ')}</p>
        </div>
        <AgentState agent={agent} />
      </div>
      {mine && (
        <IconButton
          label={t('agent.settingsIn', { channel: channel.name })}
          icon={Settings2}
          onClick={() => sheets.agent(channel, agent)}
        />
      )}
    </li>
  )
}

function Profile({ handle, provider, ownerId, hostId, retired }: Handle) {
  const { t } = useTranslation()
  const seats = useLive(({ agents }) => agents.filter((agent) => agent.handle === handle))
  const status = useLive(({ hosts }) =>
    hosts.find((host) => host.id === hostId)?.providers?.find(({ id }) => id === provider),
  )
  const owner = useOtherName(ownerId)
  const { history, problem, older } = useHistory(handle)
  return (
    <Column wide>
      <div className="flex items-center gap-3.5">
        <AgentAvatar provider={provider} size="lg" />
        <div className="min-w-0">
          <h2 className="flex items-center gap-2 font-semibold text-xl">
            <span className="truncate">@{handle}</span>
            {retired && <Badge>{t('agent.retired')}</Badge>}
          </h2>
          <p className="text-faint text-sm">
            {t(`provider.${provider}`)} · {owner === null ? t('agent.yours') : t('agent.ownedBy', { name: owner })}
          </p>
        </div>
      </div>
      <Caveats caveats={status?.caveats} />
      {seats.length > 0 && (
        <section aria-label={t('sidebar.channels')}>
          <h3 className={headingLook}>{t('sidebar.channels')}</h3>
          <ul className="divide-y rounded-xl border border-line-strong bg-raised shadow-card">
            {seats.map((agent) => (
              <Seat key={agent.channelId} agent={agent} mine={owner === null} />
            ))}
          </ul>
        </section>
      )}
      <section aria-label={t('agent.history')}>
        <h3 className={headingLook}>{t('agent.history')}</h3>
        <div className="space-y-3">
          {history?.runs.length === 0 && (
            <p className="rounded-xl border border-line-strong border-dashed px-4 py-8 text-center text-faint text-sm">
              {t('agent.noHistory', { handle })}
            </p>
          )}
          <ol className="space-y-3">
            {history?.runs.toReversed().map((run) => (
              <Exchange key={run.id} run={run} messages={history.messages} />
            ))}
          </ol>
          {problem && <ProblemNote problem={problem} />}
          {history?.more && (
            <Button className="w-full" busy={older.busy} onClick={() => older.run()}>
              {t('agent.older')}
            </Button>
          )}
        </div>
      </section>
    </Column>
  )
}

export function AgentPage({ handle }: { handle: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value: handles, problem } = useQuery(() => api.agents.handles(), [])
  const agent = handles?.find((known) => known.handle === handle)
  if (!handles && !problem) return <Loading />
  if (!agent) return <Missing title={t('missing.agent', { handle })} problem={problem} />
  return (
    <Page>
      <PageHeader title={`@${handle}`}>
        <h1 className="flex min-w-0 items-center gap-2 font-semibold">
          <Bot className="text-faint" />
          {t('facts.agent')}
        </h1>
      </PageHeader>
      <Profile {...agent} />
    </Page>
  )
}
