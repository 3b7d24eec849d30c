import { GitBranch } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { spendOf } from '../../protocol/usage.ts'
import { useFormat } from '../ui/format.ts'
import { useCost } from '../usage/cost.ts'
import { ContextMeter } from './context-meter.tsx'

/** Its cost, else its tokens, and what pays. What is not known is left out. */
export function useSpending({ session }: Run): string[] {
  const { t } = useTranslation()
  const format = useFormat()
  const cost = useCost()
  const { usage, billing } = session ?? {}
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0
  const amount = usage?.usd
    ? cost(spendOf(usage), 'long')
    : tokens > 0 && t('run.tokens', { tokens: format.compact(tokens) })
  return amount ? [amount, ...(billing ? [t(`billing.${billing}`)] : [])] : []
}

function Branch({ name }: { name: string }) {
  return (
    <span title={name} className="flex min-w-0 items-center gap-1">
      <GitBranch className="size-3" />
      <span className="truncate">{name}</span>
    </span>
  )
}

export function RunFacts({ run }: { run: Run }) {
  const { t } = useTranslation()
  const spending = useSpending(run)
  const { branch, base } = run
  if (!branch && !base && spending.length === 0) return null
  return (
    <footer className="flex flex-wrap items-center gap-x-3 border-t bg-sunken px-3 py-1.5 text-faint text-xs">
      {branch && <Branch name={branch} />}
      {base && (
        <span className="mr-auto pr-2">
          {t(base.continued ? 'run.continued' : 'run.base', { branch: base.branch, commit: base.commit.slice(0, 7) })}
        </span>
      )}
      <ContextMeter run={run} />
      <span className="tabular-nums">{spending.join(' · ')}</span>
    </footer>
  )
}
