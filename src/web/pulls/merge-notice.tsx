import { ArrowDownToLine, CornerDownRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { PullReport } from '../../protocol/pulls.ts'
import type { Task } from '../../protocol/task.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'
import { visible } from '../ui/visible.ts'

function Row({ text, action, children }: { text: string; action: ReactNode; children?: ReactNode }) {
  return (
    <div className="border-t px-3 py-1.5 text-sm text-soft">
      <div className="flex min-h-7 items-center gap-2">
        <p className="wrap-anywhere min-w-0 flex-1">{text}</p>
        {action}
      </div>
      {children}
    </div>
  )
}

/** What keeps an open pull request from being merged, with the action that fixes it. */
export function MergeNotice({ task, pull }: { task: Task; pull: PullReport }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { post } = useRights(task.channelId)
  const mine = useLive(({ me }) => me.id === task.ownerId) && post
  const act = useAction(
    (call: 'resolve' | 'update' | 'cancelMerge') => api.pulls[call]({ id: task.id }),
    useProblemToast(),
  )
  const button = (call: Parameters<typeof act.run>[0], icon?: typeof CornerDownRight) => (
    <Button size="sm" icon={icon} busy={act.busy} onClick={() => act.run(call)}>
      {t(`pull.${call}`)}
    </Button>
  )
  const base = task.change?.baseBranch ?? ''
  const atRest = useLive(({ runs }) => !task.driver && !runs.some((run) => run.taskId === task.id && isLive(run)))
  if (pull.mergeability === 'conflict') {
    return (
      <Row text={t('pull.conflicts', { base })} action={post && atRest && button('resolve', CornerDownRight)}>
        <ul className="wrap-anywhere max-h-28 overflow-y-auto pb-1 font-mono text-ink text-xs empty:hidden">
          {pull.conflicts?.map((path) => (
            <li key={path}>{visible(path)}</li>
          ))}
        </ul>
      </Row>
    )
  }
  const later = pull.queue === 'queued' ? t('pull.queued') : pull.autoMerge === 'on' && t('pull.autoOn')
  return (
    <>
      {pull.behind && (
        <Row text={t('pull.behind', { base })} action={mine && atRest && button('update', ArrowDownToLine)} />
      )}
      {later && <Row text={later} action={mine && button('cancelMerge')} />}
    </>
  )
}
