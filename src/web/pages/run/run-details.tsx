import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../../protocol/model.ts'
import { spendOf } from '../../../protocol/usage.ts'
import { agentPath } from '../../addresses.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { ExternalLink } from '../../ui/external-link.tsx'
import { Facts } from '../../ui/facts.tsx'
import { useFormat } from '../../ui/format.ts'
import { StandingProblem } from '../../ui/problem.tsx'
import { Section } from '../../ui/section.tsx'
import { Elapsed } from '../../ui/time.tsx'
import { useCost } from '../../usage/cost.ts'

export function RunDetails({ run }: { run: Run }) {
  const { t } = useTranslation()
  const format = useFormat()
  const cost = useCost()
  const { session, base, startedAt, endedAt, publication } = run
  const usage = session?.usage
  const none = <span className="text-faint">{t('facts.none')}</span>
  const pullRequest = publication?.pullRequest
  const took = startedAt && (endedAt ? format.duration(endedAt - startedAt) : <Elapsed since={startedAt} />)
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <Section title={t('facts.agent')}>
        <Link href={agentPath(run.handle)} className="group mb-3 flex items-center gap-2.5 rounded-lg">
          <AgentAvatar provider={run.provider} />
          <span className="min-w-0">
            <span className="block truncate font-semibold text-sm leading-4.5 group-hover:underline">
              @{run.handle}
            </span>
            <span className="block text-faint text-xs">{t(`provider.${run.provider}`)}</span>
          </span>
        </Link>
        <Facts
          facts={[
            [t('agent.model'), session?.model && [session.model, run.choice?.effort].filter(Boolean).join(' · ')],
            [t('facts.started'), startedAt ? format.dayAndTime(startedAt) : none],
            [t('facts.time'), took || none],
            [t('facts.tools'), format.number(session?.toolCount ?? 0)],
          ]}
        />
      </Section>
      <Section title={t('facts.work')}>
        <Facts
          facts={[
            [t('facts.branch'), publication?.branch ?? run.branch ?? none],
            [
              t('facts.base'),
              base
                ? t(base.continued ? 'facts.baseContinued' : 'facts.baseAt', {
                    branch: base.branch,
                    commit: base.commit.slice(0, 7),
                  })
                : none,
            ],
            [
              t('facts.pullRequest'),
              pullRequest ? (
                <ExternalLink key="link" href={pullRequest.url} className="rounded text-accent hover:underline">
                  #{pullRequest.number}
                </ExternalLink>
              ) : (
                none
              ),
            ],
          ]}
        />
        {run.warning && (
          <div className="mt-3">
            <StandingProblem tone="wait" problem={run.warning} />
          </div>
        )}
      </Section>
      <Section title={t('facts.spending')}>
        <Facts
          facts={[
            [t('facts.cost'), usage?.usd && cost(spendOf(usage), 'long')],
            [
              t('facts.tokens'),
              usage?.inputTokens &&
                t('facts.inOut', {
                  input: format.compact(usage.inputTokens),
                  output: format.compact(usage.outputTokens),
                }),
            ],
            [t('billing.label'), session?.billing && t(`billing.${session.billing}`)],
          ]}
        />
      </Section>
    </div>
  )
}
