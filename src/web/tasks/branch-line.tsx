import { Pencil } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Task, TaskChange } from '../../protocol/task.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { useNaming } from '../ui/use-naming.tsx'

/** A task's branch, which its owner can rename until it is pushed, and its base if the task has one of its own. */
export function BranchLine({ task, change: { branch, baseBranch, pushed } }: { task: Task; change: TaskChange }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const ask = useNaming()
  const { id } = task
  const mayRename = useLive(
    ({ me, runs }) => !pushed && me.id === task.ownerId && !runs.some((run) => run.taskId === id && isLive(run)),
  )
  const text = task.start ? `${branch} → ${baseBranch}` : branch
  const title = t('branches.rename')
  return (
    <p className="flex items-center gap-1 text-faint text-xs">
      <span title={text} className="truncate">
        {text}
      </span>
      {mayRename && (
        <button
          type="button"
          aria-label={title}
          title={title}
          className="-my-1 grid size-6 shrink-0 place-items-center rounded-md pointer-coarse:-my-3.25 pointer-coarse:size-11 hover:bg-press hover:text-ink"
          onClick={() =>
            ask({
              title,
              hint: t('branches.renameHint'),
              current: branch,
              save: (branch) => api.tasks.rename({ id, branch }),
            })
          }
        >
          <Pencil className="size-3" />
        </button>
      )}
    </p>
  )
}
