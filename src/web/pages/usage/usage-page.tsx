import { ChartColumn, Hash } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Spend, UsageReport } from '../../../protocol/usage.ts'
import { agentPath, channelPath, runPath } from '../../addresses.ts'
import { Figure, ListCard } from '../../layout/figures.tsx'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { useWorkspace } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Empty, Loading } from '../../ui/empty.tsx'
import { useFormat } from '../../ui/format.ts'
import { useMedia, usePreference } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Segmented } from '../../ui/segmented.tsx'
import { Caveats, Cost, SpendLine, useSpendVersion } from '../../usage/parts.tsx'
import { Allowances } from './allowances.tsx'
import { DayChart } from './day-chart.tsx'

const PERIODS = [1, 7, 30, 90]
const REFETCH_MS = 250

function Row({ href, spend, children }: { href: string; spend: Spend; children: ReactNode }) {
  return (
    <li>
      <Link href={href} className="-outline-offset-2 block px-4 py-2.5 hover:bg-hover">
        <SpendLine spend={spend}>{children}</SpendLine>
      </Link>
    </li>
  )
}

function Report({ report }: { report: UsageReport }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { total, days, agents, channels, runs, runCount } = report
  const nameOf = (id: string) => channels.find(({ channelId }) => channelId === id)?.name
  return (
    <>
      <section aria-label={t('usage.total')} className="space-y-3 rounded-xl border bg-raised p-4 shadow-card md:p-5">
        <dl className="grid grid-cols-2 gap-x-10 gap-y-3 sm:flex">
          <Figure label={t('facts.cost')}>
            <Cost spend={total} />
          </Figure>
          <Figure label={t('usage.runs')}>{format.number(runCount)}</Figure>
          <Figure label={t('usage.tokensIn')}>{format.compact(total.inputTokens)}</Figure>
          <Figure label={t('usage.tokensOut')}>{format.compact(total.outputTokens)}</Figure>
        </dl>
        {days.length > 1 && <DayChart days={days} total={total} />}
        <Caveats {...report} />
      </section>
      <div className="grid grid-cols-1 gap-7 lg:grid-cols-2 lg:gap-5">
        <ListCard title={t('usage.byAgent')}>
          {agents.map((agent) => (
            <Row key={agent.agentId} href={agentPath(agent.handle)} spend={agent}>
              <AgentAvatar provider={agent.provider} size="xs" />
              <span className="truncate">@{agent.handle}</span>
            </Row>
          ))}
        </ListCard>
        <ListCard title={t('usage.byChannel')}>
          {channels.map((channel) => (
            <Row key={channel.channelId} href={channelPath(channel.name)} spend={channel}>
              <Hash className="text-faint" />
              <span className="truncate">{channel.name}</span>
            </Row>
          ))}
        </ListCard>
      </div>
      <ListCard title={t('usage.byRun')}>
        {runs.map((run) => (
          <Row key={run.runId} href={runPath(run.runId)} spend={run}>
            <AgentAvatar provider={run.provider} size="sm" />
            <span className="min-w-0">
              <span className="block truncate">{run.excerpt}</span>
              <span className="block truncate text-faint text-xs">
                #{nameOf(run.channelId)} · {format.recent(run.createdAt)}
              </span>
            </span>
          </Row>
        ))}
      </ListCard>
    </>
  )
}

export function UsagePage() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [period, setPeriod] = usePreference<string>('usagePeriod', '30')
  const ask = () =>
    api.usage.report({ days: Number(period), timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })
  const { value, problem } = useFollowing(ask, [period], useSpendVersion(), REFETCH_MS)
  const options = PERIODS.map((count) => ({
    value: String(count),
    label: count === 1 ? t('usage.today') : t('usage.days', { count }),
  }))
  const periods = <Segmented label={t('usage.period')} options={options} value={period} onChange={setPeriod} />
  const narrow = useMedia('(width < 40rem)')
  return (
    <Page>
      <TitledHeader title={t('usage.title')} icon={ChartColumn}>
        {!narrow && periods}
      </TitledHeader>
      {narrow && <div className="border-b px-3 py-2">{periods}</div>}
      {!problem && !value ? (
        <Loading />
      ) : !problem && value?.runCount === 0 ? (
        <Column wide>
          <Allowances />
          <Empty title={t('usage.emptyTitle')} text={t('usage.emptyText')} />
        </Column>
      ) : (
        <Column wide>
          {problem && <ProblemNote problem={problem} />}
          <Allowances />
          {value && <Report report={value} />}
        </Column>
      )}
    </Page>
  )
}
