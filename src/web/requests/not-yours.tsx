import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import { useLive } from '../state/context.ts'
import { answerersOf, namesOf } from '../state/state.ts'
import { useFormat } from '../ui/format.ts'

/** Says who can answer a request that the reader cannot. */
export function NotYours({ request }: { request: DeskRequest }) {
  const { t } = useTranslation()
  const format = useFormat()
  const names = useLive((state) => namesOf(state, answerersOf(state, request)))
  return <p className="text-faint">{t('request.notYours', { name: format.either(names) })}</p>
}
