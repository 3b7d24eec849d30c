import { useTranslation } from 'react-i18next'
import type { Spend } from '../../protocol/usage.ts'
import { useFormat } from '../ui/format.ts'

/** Words a cost so that an estimate, or a sum with an unknown part, never reads as exact. */
export function useCost() {
  const { t } = useTranslation()
  const format = useFormat()
  return ({ usd, estimated, incomplete }: Spend, form: 'short' | 'long' = 'short'): string => {
    if (usd === null) return t('facts.unknown')
    const amount = usd > 0 ? format.usd(usd) : format.number(0, { style: 'currency', currency: 'USD' })
    if (incomplete) return t(`usage.${form}.${estimated ? 'estimatedPart' : 'part'}`, { amount })
    return estimated ? t(`usage.${form}.estimated`, { amount }) : amount
  }
}
