import { useTranslation } from 'react-i18next'
import { collisionsOf } from '../../protocol/collisions.ts'
import type { Task } from '../../protocol/task.ts'
import { useLive } from '../state/context.ts'

/** A conflict with the base is left out once the pull request shows it. */
export function useCollisions({ id, pull, change }: Task) {
  const { t } = useTranslation()
  const own = useLive(({ collisions }) => collisions.filter(({ taskIds }) => taskIds.includes(id)))
  const { base, ...rest } = collisionsOf(own, id)
  const text = change ? t('collisions.withBase', { base: change.baseBranch }) : t('collisions.withItsBase')
  const isShown = pull?.state === 'open' && pull.mergeability === 'conflict'
  return { ...rest, base: base && !isShown ? { ...base, text } : undefined }
}
