import { Check, Minus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { abilities, type Buddy } from '../../protocol/village.ts'
import { useFormat } from '../ui/format.ts'
import { ProblemText } from '../ui/problem.tsx'
import { Section } from '../ui/section.tsx'

export function SessionDetails({ buddy }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const format = useFormat()
  const facts = [
    [t('session.facts.kind'), t(`session.kind.${buddy.kind}`)],
    [t('session.folder'), buddy.cwd],
    [t('session.facts.model'), buddy.state.model ?? t('facts.unknown')],
    [t('facts.started'), format.dayAndTime(buddy.startedAt)],
    [t('session.facts.id'), buddy.id],
  ]
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto text-sm">
      <Section title={t('session.facts.title')}>
        <dl className="grid grid-cols-[5rem_1fr] gap-y-1.5">
          {facts.map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-faint">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ))}
        </dl>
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
