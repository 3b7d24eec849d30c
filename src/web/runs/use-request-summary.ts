import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'

/** Gives a request in a line. The hub words failures and pauses in English; other summaries are a program's own words. */
export function useRequestSummary() {
  const { t } = useTranslation(['app', 'problems'])
  return (request: DeskRequest): string => {
    if (request.kind === 'failure') return t(request.problem.code, { ns: 'problems', replace: request.problem.params })
    return request.kind === 'pause' ? t('pause.title', { count: request.turns }) : request.summary
  }
}
