import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import { useProblemWords } from '../ui/problem.tsx'

/** Gives a request in a line. The hub words failures, pauses and confirmations in English; other summaries are a program's own words. */
export function useRequestSummary() {
  const { t } = useTranslation()
  const wordsOf = useProblemWords()
  return (request: DeskRequest): string => {
    if (request.kind === 'failure') return wordsOf(request.problem)
    if (request.kind === 'confirmation') return request.asks.map(wordsOf).join(' ')
    return request.kind === 'pause' ? t('pause.title', { count: request.turns }) : request.summary
  }
}
