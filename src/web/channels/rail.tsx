import {
  Bot,
  GitBranch,
  GitPullRequestArrow,
  HardDrive,
  type LucideIcon,
  Pencil,
  Plus,
  SquareTerminal,
  UserPlus,
} from 'lucide-react'
import { type ReactNode, useCallback } from 'react'
import { useTranslation } from 'react-i18next'
import type { Agent, Channel } from '../../protocol/model.ts'
import { AgentRow } from '../agents/agent-row.tsx'
import { FolderSummary } from '../folders/folder-summary.tsx'
import { useAgents, useLive, useMyHost, useRights, useWorkspace } from '../state/context.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useQuery } from '../ui/hooks.ts'
import { Menu } from '../ui/menu.tsx'
import { Note, ProblemText } from '../ui/problem.tsx'
import { Section } from '../ui/section.tsx'
import { Members } from './members.tsx'
import { useChannelSheets } from './use-channel-sheets.tsx'

function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <li className="flex gap-2">
      <Icon className="mt-0.5 size-3.5 text-faint" />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </li>
  )
}

function Workplace({ channel, repo }: { channel: Channel; repo: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const owned = useLive(({ me }) => me.id === channel.ownerId)
  const host = useMyHost()
  const look = useCallback(() => api.hosts.checkFolder({ path: repo }), [api, repo])
  const { value: check, problem } = useQuery(owned && host ? look : null)
  return (
    <div className="space-y-3">
      <FolderSummary path={repo} />
      {problem && problem.code !== 'unreachable' && (
        <Note tone="danger">
          <ProblemText problem={problem} />
        </Note>
      )}
      <ul className={cx('space-y-1.5 text-soft text-xs', !problem && 'min-h-10.5')}>
        {check && <Fact icon={GitBranch}>{t('rail.base', { branch: check.defaultBranch })}</Fact>}
        {channel.keepLocal && <Fact icon={HardDrive}>{t('rail.local')}</Fact>}
        {!channel.keepLocal && check && (
          <Fact icon={check.remote ? GitPullRequestArrow : HardDrive}>
            {t(check.remote ? 'rail.pushes' : 'rail.noRemote')}
          </Fact>
        )}
        {channel.setupCommand && (
          <Fact icon={SquareTerminal}>
            {t('rail.setup')} <code className="text-ink">{channel.setupCommand}</code>
          </Fact>
        )}
      </ul>
    </div>
  )
}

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
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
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
      {channel.topic && (
        <Section title={t('channel.topic')}>
          <p className="wrap-anywhere text-sm text-soft">{channel.topic}</p>
        </Section>
      )}
    </div>
  )
}
