import { Check, Minus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { abilities, type Buddy } from '../../protocol/village.ts'
import { useWorkspace } from '../state/context.ts'
import { Facts } from '../ui/facts.tsx'
import { useFormat } from '../ui/format.ts'
import { ProblemText } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Section } from '../ui/section.tsx'
import { useCost } from '../usage/cost.ts'

/** Each look at a session that Thorp does not drive reads its whole record. */
const REFETCH_MS = 3000

export function SessionDetails({ buddy }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const format = useFormat()
  const cost = useCost()
  const { api } = useWorkspace()
  const { id, state } = buddy
  const { value: spend } = useFollowing(
    () => api.usage.session({ id }),
    [id],
    `${state.since} ${state.toolCount} ${state.usage?.outputTokens}`,
    REFETCH_MS,
  )
  const tokens = spend && { input: format.compact(spend.inputTokens), output: format.compact(spend.outputTokens) }
  const unknown = spend === undefined && '…'
  const facts: [string, ReactNode][] = [
    [t('session.facts.kind'), t(`session.kind.${buddy.kind}`)],
    [t('session.folder'), buddy.cwd],
    [t('session.facts.model'), state.model],
    [t('facts.started'), format.dayAndTime(buddy.startedAt)],
    [t('facts.cost'), spend ? cost(spend, 'long') : unknown],
    [t('facts.tokens'), tokens ? t('facts.inOut', tokens) : unknown],
    [t('session.facts.id'), buddy.id],
  ]
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto text-sm">
      <Section title={t('session.facts.title')}>
        <Facts facts={facts} />
      </Section>
      <Section title={t('session.can.title')}>
        <ul className="space-y-2">
          {abilities.map((ability) => {
            const { ok, note } = buddy.can[ability]
            const Icon = ok ? Check : Minus
            return (
              <li key={ability} className="flex gap-2">
                <Icon
                  role="img"
                  aria-label={t(ok ? 'session.can.yes' : 'session.can.no')}
                  className={ok ? 'mt-0.5 text-accent' : 'mt-0.5 text-faint'}
                />
                <div className="min-w-0 text-faint text-xs">
                  <p className={ok ? 'text-ink text-sm' : 'text-sm text-soft'}>{t(`session.can.${ability}`)}</p>
                  {note && <ProblemText problem={note} />}
                </div>
              </li>
            )
          })}
        </ul>
      </Section>
    </div>
  )
}
