import { type LucideIcon, Package, Zap } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { readyToReview } from '../../../protocol/comparison.ts'
import { awaitsReview, type Task } from '../../../protocol/task.ts'
import { reviewPath, taskPath } from '../../addresses.ts'
import { useLive } from '../../state/context.ts'
import type { State } from '../../state/state.ts'

/** The innermost project on the task's machine that holds its channel's folder. */
function projectOf({ channels, projects }: State, { channelId, hostId }: Task) {
  const folder = `${channels.find(({ id }) => id === channelId)?.repo}/`
  return projects
    .filter((project) => project.hostId === hostId && folder.startsWith(`${project.path}/`))
    .sort((a, b) => b.path.length - a.path.length)[0]
}

function colliding({ tasks, collisions }: State): Task[] {
  const ids = new Set(collisions.flatMap(({ taskIds, unknown }) => (unknown ? [] : taskIds)))
  return tasks.filter(({ id }) => ids.has(id))
}

/** Gives those of a project among the tasks that `pick` takes. */
function useByProject(pick: (state: State) => Task[]) {
  const tasks = useLive(pick)
  const projectIds = useLive((state) => pick(state).map((task) => projectOf(state, task)?.id))
  return (projectId: string) => tasks.filter((_, index) => projectIds[index] === projectId)
}

interface TagProps {
  tasks: Task[]
  label: string
  icon: LucideIcon
  tint: string
}

/** It leads to the oldest of its tasks. */
function Tag({ tasks, label, icon: Icon, tint }: TagProps) {
  const [oldest] = tasks
  if (!oldest) return null
  return (
    <Link
      href={awaitsReview(oldest) ? reviewPath(oldest.id) : taskPath(oldest.id)}
      aria-label={label}
      title={[label, ...tasks.slice(0, 5).map(({ title }) => title)].join('\n')}
      className={`pointer-events-auto flex h-5 items-center gap-1 rounded-md px-1.5 font-bold text-xs hover:bg-[#fff6e0] ${tint}`}
    >
      <Icon className="size-3.5!" />
      {tasks.length}
    </Link>
  )
}

/** Gives what hangs on a project's sign: a parcel for its tasks that wait for a review, and a spark for those that collide. */
export function useFinishedWork() {
  const { t } = useTranslation()
  const waitingIn = useByProject(({ tasks }) => readyToReview(tasks))
  const collidingIn = useByProject(colliding)
  return (projectId: string) => {
    const [waiting, collide] = [waitingIn(projectId), collidingIn(projectId)]
    return (
      <>
        <Tag
          tasks={waiting}
          label={t('board.waiting', { count: waiting.length })}
          icon={Package}
          tint="bg-[#ffd98a] text-[#5e3d27]"
        />
        <Tag
          tasks={collide}
          label={t('collisions.inProject', { count: collide.length })}
          icon={Zap}
          tint="bg-[#ffb8a0] text-[#6b2410]"
        />
      </>
    )
  }
}
