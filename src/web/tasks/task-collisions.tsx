import { CircleHelp, Zap } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Collision } from '../../protocol/collisions.ts'
import type { Task } from '../../protocol/task.ts'
import { taskPath } from '../addresses.ts'
import { useLive } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { ProblemText } from '../ui/problem.tsx'
import { visible } from '../ui/visible.ts'
import { useCollisions } from './use-collisions.ts'

const TASKS_AT_FIRST = 3

function Files({ collision: { files, fileCount }, children }: { collision: Collision; children: ReactNode }) {
  const { t } = useTranslation()
  const more = fileCount - files.length
  return (
    <div>
      <p className="wrap-anywhere font-medium">{children}</p>
      <p className="wrap-anywhere text-faint text-xs">
        <code>{visible(files.join(', '))}</code>
        {more > 0 && ` ${t('collisions.moreFiles', { count: more })}`}
      </p>
    </div>
  )
}

function OtherTask({ id }: { id: string }) {
  const { t } = useTranslation()
  const task = useLive(({ tasks }) => tasks.find((task) => task.id === id))
  return (
    <>
      {t('collisions.withTask')}{' '}
      <Link
        href={taskPath(id)}
        className="rounded underline decoration-line-strong underline-offset-2 hover:text-accent"
      >
        {task?.title || t('task.untitled')}
      </Link>
      {task && <span className="font-normal text-faint"> @{task.handle}</span>}
    </>
  )
}

/** What a task would conflict with, and in which files. */
export function TaskCollisions({ task, className }: { task: Task; className?: string }) {
  const { t } = useTranslation()
  const { base, others, unknown } = useCollisions(task)
  const [showsAll, setShowsAll] = useState(false)
  const shown = showsAll ? others : others.slice(0, TASKS_AT_FIRST)
  const collides = base !== undefined || others.length > 0
  if (!collides && !unknown) return null
  return (
    <section aria-label={t('collisions.label')} className={cx('flex gap-3 py-2 pr-3 pl-2.5 text-sm', className)}>
      <span className={cx('grid h-9 w-9 shrink-0 place-items-center', collides ? 'text-wait' : 'text-faint')}>
        {collides ? <Zap /> : <CircleHelp />}
      </span>
      <div className="min-w-0 flex-1 space-y-1.5">
        {base && <Files collision={base}>{base.text}</Files>}
        {shown.map((collision) => (
          <Files key={collision.id} collision={collision}>
            <OtherTask id={collision.otherId} />
          </Files>
        ))}
        {shown.length < others.length && (
          <Button size="sm" variant="ghost" className="-ml-2" onClick={() => setShowsAll(true)}>
            {t('collisions.moreTasks', { count: others.length - shown.length })}
          </Button>
        )}
        {unknown && (
          <div>
            <p className="font-medium">{t('collisions.unknown')}</p>
            <div className="text-faint text-xs">
              <ProblemText problem={unknown} />
            </div>
          </div>
        )}
      </div>
    </section>
  )
}
