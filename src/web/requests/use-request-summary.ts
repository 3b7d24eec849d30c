import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import { useProblemWords } from '../ui/problem.tsx'

/** Gives a request in a line. The hub words failures and pauses in English; other summaries are a program's own words. */
export function useRequestSummary() {
  const { t } = useTranslation()
  const wordsOf = useProblemWords()
  return (request: DeskRequest): string => {
    if (request.kind === 'failure') return wordsOf(request.problem)
    return request.kind === 'pause' ? t('pause.title', { count: request.turns }) : request.summary
  }
}
