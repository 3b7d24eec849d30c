import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import type { ChannelSpend } from '../../protocol/usage.ts'
import { useWorkspace } from '../state/context.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Section } from '../ui/section.tsx'
import { Caveats, Cost, SpendLine, useSpendVersion } from './parts.tsx'

const REFETCH_MS = 500
const NEARLY_SPENT = 0.8

function Course({ course }: Pick<ChannelSpend, 'course'>) {
  const { t } = useTranslation()
  const format = useFormat()
  const [first, last] = [course[0], course.at(-1)]
  if (!first || !last || last.at === first.at || last.usd <= 0) return null
  const top = Math.max(...course.map(({ usd }) => usd))
  const line = course.map(
    ({ at, usd }) => `${(100 * (at - first.at)) / (last.at - first.at)},${100 - (96 * usd) / top}`,
  )
  return (
    <figure>
      <svg
        role="img"
        aria-label={t('usage.course')}
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        className="h-14 w-full overflow-visible border-line-strong border-b"
      >
        <polygon points={`${line.join(' ')} 100,100`} className="fill-accent-wash" />
        <polyline
          points={line.join(' ')}
          vectorEffect="non-scaling-stroke"
          strokeWidth={1.5}
          strokeLinejoin="round"
          className="fill-none stroke-accent"
        />
      </svg>
      <figcaption className="mt-1 flex justify-between text-2xs text-faint">
        <span>{format.recent(first.at)}</span>
        <span>{format.recent(last.at)}</span>
      </figcaption>
    </figure>
  )
}

function Budget({ spent, budget }: { spent: number; budget: number }) {
  const { t } = useTranslation()
  const share = Math.min(1, spent / budget)
  const tone = share === 1 ? 'bg-danger-fill' : share >= NEARLY_SPENT ? 'bg-wait-fill' : 'bg-accent-fill'
  return (
    <div
      role="progressbar"
      aria-label={t('usage.budgetUsed')}
      aria-valuenow={Math.floor(share * 100)}
      className="mt-1.5 h-1.5 overflow-hidden rounded-full bg-press"
    >
      <div className={cx('h-full rounded-full transition-[width]', tone)} style={{ width: `${share * 100}%` }} />
    </div>
  )
}

/** A channel's live spending, as a section of its rail. */
export function RoomSpend({ channel: { id, budgetUsd } }: { channel: Channel }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { api } = useWorkspace()
  const { value, problem } = useFollowing(
    () => api.usage.channel({ channel: id }),
    [id],
    useSpendVersion(id),
    REFETCH_MS,
  )
  return (
    <Section title={t('facts.spending')}>
      {problem && <ProblemNote problem={problem} />}
      {value && (
        <div className="space-y-3">
          <div>
            <p className="flex flex-wrap items-baseline justify-between gap-x-2">
              <span className="text-xl">
                <Cost spend={value.total} />
              </span>
              {budgetUsd !== null && (
                <span className="text-faint text-xs">{t('usage.budget', { budget: format.usd(budgetUsd) })}</span>
              )}
            </p>
            {budgetUsd !== null && value.total.usd !== null && <Budget spent={value.total.usd} budget={budgetUsd} />}
            {budgetUsd !== null && value.total.incomplete && (
              <p className="mt-1.5 text-wait text-xs">
                {t('usage.note.budgetBlind')}{' '}
                <Link href="/usage" className="rounded underline">
                  {t('usage.price.set')}
                </Link>
              </p>
            )}
          </div>
          <Course course={value.course} />
          {value.agents.length > 0 && (
            <ul className="space-y-1.5">
              {value.agents.map((agent) => (
                <li key={agent.agentId}>
                  <SpendLine spend={agent}>
                    <AgentAvatar provider={agent.provider} size="xs" />
                    <span className="truncate">@{agent.handle}</span>
                  </SpendLine>
                </li>
              ))}
            </ul>
          )}
          <Caveats {...value} />
        </div>
      )}
    </Section>
  )
}
