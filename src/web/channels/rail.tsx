import {
  Bot,
  GitBranch,
  GitPullRequestArrow,
  HardDrive,
  type LucideIcon,
  Pencil,
  Plus,
  SquareTerminal,
} from 'lucide-react'
import { type ReactNode, useCallback } from 'react'
import { useTranslation } from 'react-i18next'
import type { Agent, Channel } from '../../protocol/model.ts'
import { AgentRow } from '../agents/agent-row.tsx'
import { FolderSummary } from '../folders/folder-summary.tsx'
import { useAgents, useLive, useMyHost, useWorkspace } from '../state/context.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useQuery } from '../ui/hooks.ts'
import { Menu } from '../ui/menu.tsx'
import { Note, ProblemText } from '../ui/problem.tsx'

function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="border-b px-5 pt-3 pb-4 last:border-0">
      <div className="-mr-1.5 mb-1.5 flex min-h-7 items-center justify-between">
        <h2 className="font-semibold text-soft text-xs">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  )
}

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
  onSettings(): void
  /** Without an agent, adds one. */
  onAgent(agent?: Agent): void
  onMention(agent: Agent): void
}

export function Rail({ channel, onSettings, onAgent, onMention }: Props) {
  const { t } = useTranslation()
  const agents = useAgents(channel.id)
  const add = (
    <Menu
      align="end"
      trigger={
        <Button size="sm" variant="ghost" icon={Plus} className="px-1.5!">
          {t('rail.add')}
        </Button>
      }
      items={[{ icon: Bot, label: t('rail.addAgent'), hint: t('rail.addAgentHint'), onPick: () => onAgent() }]}
    />
  )
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <Section
        title={t('rail.where')}
        action={
          <IconButton
            label={t('channel.settings')}
            icon={Pencil}
            className="[&_.lucide]:size-3.5"
            onClick={onSettings}
          />
        }
      >
        {channel.repo ? (
          <Workplace channel={channel} repo={channel.repo} />
        ) : (
          <>
            <p className="mb-3 text-faint text-sm">{t('rail.noFolder')}</p>
            <Button size="sm" onClick={onSettings}>
              {t('rail.chooseFolder')}
            </Button>
          </>
        )}
      </Section>
      <Section title={t('rail.agents')} action={add}>
        {agents.length === 0 && <p className="text-faint text-sm">{t('rail.noAgents')}</p>}
        <ul className="-my-1.5">
          {agents.map((agent) => (
            <AgentRow key={agent.id} agent={agent} onMention={() => onMention(agent)} onEdit={() => onAgent(agent)} />
          ))}
        </ul>
      </Section>
      {channel.topic && (
        <Section title={t('channel.topic')}>
          <p className="wrap-anywhere text-sm text-soft">{channel.topic}</p>
        </Section>
      )}
    </div>
  )
}
