import { CornerDownRight, RotateCw } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { blockerOf, type Task } from '../../protocol/task.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'

/** The props of the button that fixes a task's rejected push, conflict or failed check, if the reader may press one. */
export function useMend(task: Task | undefined) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { post } = useRights(task?.channelId)
  const mine = useLive(({ me }) => me.id === task?.ownerId)
  const { run, busy } = useAction((call: () => Promise<unknown>) => call(), useProblemToast())
  if (!task) return null
  const { id, pull } = task
  const blocker = blockerOf(task)
  if (blocker === 'push' && mine)
    return { icon: RotateCw, children: t('retry'), busy, onClick: () => run(() => api.tasks.publish({ id })) }
  if (!post || !pull) return null
  const handing = { icon: CornerDownRight, children: t('pull.handTo', { handle: pull.handle }), busy }
  if (blocker === 'conflict') return { ...handing, onClick: () => run(() => api.pulls.resolve({ id })) }
  if (blocker === 'checks' && pull.waiting > 0)
    return { ...handing, onClick: () => run(() => api.pulls.handOver({ id })) }
  return null
}
