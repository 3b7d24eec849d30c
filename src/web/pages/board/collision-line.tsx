import { CircleHelp, Zap } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Task } from '../../../protocol/task.ts'
import { useLive } from '../../state/context.ts'
import { useCollisions } from '../../tasks/use-collisions.ts'
import { visible } from '../../ui/visible.ts'

/** A row's word on what its task would conflict with. The task's card has the rest. */
export function CollisionLine({ task }: { task: Task }) {
  const { t } = useTranslation()
  const { base, others, unknown } = useCollisions(task)
  const onlyId = others.length === 1 ? others[0]?.otherId : undefined
  const title = useLive(({ tasks }) => onlyId && tasks.find(({ id }) => id === onlyId)?.title)
  const withTasks = title ? t('collisions.withTitle', { title }) : t('collisions.withTasks', { count: others.length })
  const texts = [base?.text, others.length > 0 && withTasks].filter(Boolean)
  if (texts.length === 0 && !unknown) return null
  const files = new Set([base?.files ?? [], ...others.map(({ files }) => files)].flat())
  const Icon = texts.length > 0 ? Zap : CircleHelp
  return (
    <p className="wrap-anywhere col-span-full line-clamp-2 text-faint text-xs @3xl:line-clamp-1">
      <span className={texts.length > 0 ? 'text-wait' : undefined}>
        <Icon className="mr-1 inline size-3! align-[-1.5px]" />
        {texts.join(' · ') || t('collisions.unknown')}
      </span>
      {files.size > 0 && <code className="ml-2">{visible([...files].join(', '))}</code>}
    </p>
  )
}
