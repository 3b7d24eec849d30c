import { Archive } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { hasUnpushed, type Task } from '../../protocol/task.ts'
import { useHost, useLive, useRights, useWorkspace } from '../state/context.ts'
import { IconButton } from '../ui/button.tsx'
import { Note } from '../ui/problem.tsx'
import { useConfirm } from '../ui/use-confirm.tsx'

/** Asks whether to close a task. Null if the reader cannot. */
export function useCloseTask(task: Task | undefined, onClosed?: () => void) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const confirm = useConfirm()
  const mine = useLive(({ me }) => me.id === task?.ownerId)
  const { manage } = useRights(task?.channelId)
  const host = useHost(task?.hostId)
  if (!task || task.state === 'done' || task.driver || !(mine || (manage && !host))) return null
  const { id, title, change, start } = task
  const number = host && !start?.from && change?.pullRequest?.number
  return () =>
    confirm({
      title: t('board.close.title', { title: title || t('task.untitled') }),
      text: number ? t('board.close.withPull', { number }) : t('board.close.text'),
      subject: change && hasUnpushed(task) && (
        <Note tone="wait">{t('board.close.unpushed', { branch: change.branch })}</Note>
      ),
      submit: t('board.keys.close'),
      danger: true,
      act: (stopRuns) => api.tasks.close({ id, stopRuns }).then(onClosed),
    })
}

export function CloseTaskButton({ task, onClosed }: { task: Task; onClosed?(): void }) {
  const { t } = useTranslation()
  const close = useCloseTask(task, onClosed)
  return close && <IconButton label={t('board.keys.close')} icon={Archive} onClick={close} />
}
