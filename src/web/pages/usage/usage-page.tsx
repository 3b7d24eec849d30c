import { ChartColumn, Hash } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { type SessionsReport, type Spend, together, type UsageReport } from '../../../protocol/usage.ts'
import { agentPath, channelPath, runPath, sessionPath } from '../../addresses.ts'
import { folderName } from '../../folders/folder-summary.tsx'
import { Figure, ListCard } from '../../layout/figures.tsx'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Empty, Loading } from '../../ui/empty.tsx'
import { useFormat } from '../../ui/format.ts'
import { useMedia, useNow, usePreference } from '../../ui/hooks.ts'
import { Note, ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Segmented } from '../../ui/segmented.tsx'
import { Caveats, Cost, SpendLine, useSpendVersion } from '../../usage/parts.tsx'
import { Allowances } from './allowances.tsx'
import { DayChart } from './day-chart.tsx'
import { Prices } from './prices.tsx'

const PERIODS = [1, 7, 30, 90]
const REFETCH_MS = 250
/** Each look at a session that has changed reads its whole record. */
const SESSIONS_REFETCH_MS = 3000

function Row({ href, spend, children }: { href: string; spend: Spend; children: ReactNode }) {
  return (
    <li>
      <Link href={href} className="-outline-offset-2 block px-4 py-2.5 hover:bg-hover">
        <SpendLine spend={spend}>{children}</SpendLine>
      </Link>
    </li>
  )
}

function Total({ report, own }: { report: UsageReport; own?: SessionsReport }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { total, days } = together(report, own)
  return (
    <section aria-label={t('usage.total')} className="space-y-3 rounded-xl border bg-raised p-4 shadow-card md:p-5">
      <dl className="grid grid-cols-2 gap-x-10 gap-y-3 sm:flex">
        <Figure label={t('facts.cost')}>
          <Cost spend={total} />
        </Figure>
        <Figure label={t('usage.runs')}>{format.number(report.runCount)}</Figure>
        {own?.sessionCount !== 0 && (
          <Figure label={t('usage.sessions')}>{own ? format.number(own.sessionCount) : '…'}</Figure>
        )}
        <Figure label={t('usage.tokensIn')}>{format.compact(total.inputTokens)}</Figure>
        <Figure label={t('usage.tokensOut')}>{format.compact(total.outputTokens)}</Figure>
      </dl>
      {days.length > 1 && <DayChart days={days} total={total} />}
      <Caveats total={total} subscription={report.subscription} />
    </section>
  )
}

function Runs({ report: { agents, channels, runs } }: { report: UsageReport }) {
  const { t } = useTranslation()
  const format = useFormat()
  const nameOf = (id: string) => channels.find(({ channelId }) => channelId === id)?.name
  return (
    <>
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

function Sessions({ own }: { own: SessionsReport }) {
  const { t } = useTranslation()
  const format = useFormat()
  return (
    <ListCard title={t('usage.bySession')} text={t('usage.bySessionText')}>
      {own.sessions.map((session) => (
        <Row key={session.id} href={sessionPath(session.id)} spend={session}>
          <AgentAvatar provider={session.provider} size="sm" />
          <span className="min-w-0">
            <span className="block truncate">{session.task || t('past.untitled')}</span>
            <span className="block truncate text-faint text-xs">
              {folderName(session.cwd)} · {format.recent(session.updatedAt)}
            </span>
          </span>
        </Row>
      ))}
    </ListCard>
  )
}

/** `value`, taken up every few seconds. */
function usePaced(value: string) {
  const tick = useNow(SESSIONS_REFETCH_MS)
  const [taken, take] = useState({ tick, value })
  if (taken.tick !== tick) take({ tick, value })
  return taken.value
}

export function UsagePage() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [period, setPeriod] = usePreference<string>('usagePeriod', '30')
  const format = useFormat()
  const [priceChanges, setPriceChanges] = useState(0)
  const asked = { days: Number(period), timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone }
  const key = [period, priceChanges]
  const { value, problem } = useFollowing(() => api.usage.report(asked), key, useSpendVersion(), REFETCH_MS)
  const work = useLive(({ buddies }) =>
    buddies.flatMap(({ run, state }) => (run ? [] : [state.since, state.toolCount])).join(),
  )
  const sessions = useFollowing(() => api.usage.sessions(asked), key, usePaced(work))
  // The last period's answer stays until the next has come, and must not be added to another period's.
  const own = sessions.value?.days.length === value?.days.length ? sessions.value : undefined
  const failure = problem ?? sessions.problem
  const counted = !sessions.problem && !own?.uncounted.length
  const unspent = value?.runCount === 0 && !own?.sessionCount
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
      {!failure && (!value || (unspent && !own)) ? (
        <Loading />
      ) : (
        <Column wide>
          {failure && <ProblemNote problem={failure} />}
          <Allowances />
          {unspent && <Empty title={t(counted ? 'usage.emptyTitle' : 'usage.noRuns')} text={t('usage.emptyText')} />}
          {value && !unspent && <Total report={value} own={own} />}
          {own && own.uncounted.length > 0 && (
            <Note tone="wait">{t('usage.uncounted', { machines: format.list(own.uncounted) })}</Note>
          )}
          <Prices
            unpriced={[value, own].flatMap((report) => report?.unpricedModels ?? [])}
            version={priceChanges}
            onSaved={() => setPriceChanges((count) => count + 1)}
          />
          {value && value.runCount > 0 && <Runs report={value} />}
          {own && own.sessionCount > 0 && <Sessions own={own} />}
        </Column>
      )}
    </Page>
  )
}
