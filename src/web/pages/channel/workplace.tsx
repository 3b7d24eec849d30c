import { GitBranch, GitPullRequestArrow, HardDrive, ListChecks, type LucideIcon, SquareTerminal } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../../protocol/model.ts'
import { FolderSummary } from '../../folders/folder-summary.tsx'
import { useLive, useMyHost, useWorkspace } from '../../state/context.ts'
import { cx } from '../../ui/cx.ts'
import { StandingProblem } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'

function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <li className="flex gap-2">
      <Icon className="mt-0.5 size-3.5 text-faint" />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </li>
  )
}

/** The reader's own clone, if they have one. That they have none matters only once an agent of theirs is here. */
export function Workplace({ channel, repo }: { channel: Channel; repo: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { id } = channel
  const seatHost = useLive(
    ({ agents, me }) => agents.find(({ channelId, ownerId }) => channelId === id && ownerId === me.id)?.hostId,
  )
  const chose = useLive(({ me }) => me.id === channel.repoBy)
  const host = useMyHost(seatHost)?.id
  const look = async () => (host ? api.channels.folder({ channel: id, host }) : null)
  const { value, problem, behind } = useFollowing(look, [id, host], repo)
  const check = behind || problem ? null : value
  const shown = problem?.code !== 'unreachable' && (chose || seatHost) && problem
  return (
    <div className="space-y-3">
      <FolderSummary path={check?.folder ?? repo} />
      {shown && <StandingProblem tone="danger" problem={shown} />}
      <ul className={cx('space-y-1.5 text-soft text-xs', host && !problem ? 'min-h-10.5' : 'empty:hidden')}>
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
        {channel.checkCommand && (
          <Fact icon={ListChecks}>
            {t('rail.check')} <code className="text-ink">{channel.checkCommand}</code>
          </Fact>
        )}
      </ul>
    </div>
  )
}
