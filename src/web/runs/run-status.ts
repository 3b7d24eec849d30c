import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useLive } from '../state/context.ts'
import { answerersOf, asksOf, isAsking, namesOf } from '../state/state.ts'
import { useFormat } from '../ui/format.ts'

/** What a run that is live or has a request is doing, in a few words. */
export function useRunStatus(run: Run | undefined) {
  const { t } = useTranslation()
  const format = useFormat()
  const others = useLive((state) => {
    if (!run) return []
    const ids = [run.ownerId, ...asksOf(run, state.requests).flatMap((request) => answerersOf(state, request))]
    return ids.includes(state.me.id) ? [] : namesOf(state, ids)
  })
  const name = others.length > 0 && format.either(others)
  const asking = useLive(({ requests }) => run && isAsking(run, requests))
  if (!run) return null
  if (run.stopping && run.step !== 'ended') return t('run.stopping')
  if (asking || run.state === 'waiting') return name ? t('run.waitingFor', { name }) : t('run.waitingForYou')
  if (run.step === 'ended') return null
  if (run.checking) return t('taskCheck.running')
  if (run.setup) return t(`run.setup.${run.setup.stage}`)
  if (run.step !== 'working') return t(`run.${run.step}`)
  if (run.waitsUntil) return t('run.waitingForBackground')
  if (run.session?.retrying) return t('run.retrying')
  if (run.planning) return t('plan.planning')
  // The provider has given no sign of work yet.
  return t(run.session && run.session.activity !== 'unknown' ? 'run.working' : 'run.starting')
}
