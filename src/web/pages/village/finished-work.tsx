import { Package } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { awaitsReview, type Task } from '../../../protocol/task.ts'
import { reviewPath } from '../../addresses.ts'
import { useLive } from '../../state/context.ts'
import type { State } from '../../state/state.ts'

/** The innermost project on the task's machine that holds its channel's folder. */
function projectOf({ channels, projects }: State, { channelId, hostId }: Task) {
  const folder = `${channels.find(({ id }) => id === channelId)?.repo}/`
  return projects
    .filter((project) => project.hostId === hostId && folder.startsWith(`${project.path}/`))
    .sort((a, b) => b.path.length - a.path.length)[0]
}

/** Gives the parcel on a project's sign, which leads to the oldest of its tasks that wait for a review. */
export function useFinishedWork() {
  const { t } = useTranslation()
  const tasks = useLive(({ tasks }) => tasks.filter(awaitsReview))
  const projectIds = useLive((state) => state.tasks.filter(awaitsReview).map((task) => projectOf(state, task)?.id))
  return (projectId: string) => {
    const waiting = tasks.filter((_, index) => projectIds[index] === projectId)
    if (!waiting[0]) return null
    const label = t('board.waiting', { count: waiting.length })
    return (
      <Link
        href={reviewPath(waiting[0].id)}
        aria-label={label}
        title={[label, ...waiting.slice(0, 5).map(({ title }) => title)].join('\n')}
        className="pointer-events-auto flex h-5 items-center gap-1 rounded-md bg-[#ffd98a] px-1.5 font-bold text-[#5e3d27] text-xs hover:bg-[#fff6e0]"
      >
        <Package className="size-3.5!" />
        {waiting.length}
      </Link>
    )
  }
}
