import { Check } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Buddy } from '../../../protocol/village.ts'
import { sessionPath } from '../../addresses.ts'
import { useLive, useProject, useWorkspace } from '../../state/context.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { firstClick } from '../../ui/first-click.ts'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { plain } from '../../ui/plain.ts'
import { useProblemToast } from '../../ui/toast.tsx'
import { BuddyPortrait } from '../../village/portrait.tsx'

/** The buddies that have done something since they were last seen and are not in line, latest first. */
export const useRecent = () =>
  useLive(({ buddies, requests }) =>
    buddies
      .filter(({ id, activity, hidden }) => activity && !hidden && !requests.some(({ sessionId }) => sessionId === id))
      .sort((a, b) => (b.activity?.at ?? 0) - (a.activity?.at ?? 0)),
  )

function Row({ buddy, onClear }: { buddy: Buddy; onClear(): void }) {
  const { t } = useTranslation()
  const format = useFormat()
  const project = useProject(buddy.projectId)
  const { activity, name } = buddy
  if (!activity) return null
  return (
    <li className="flex items-center pr-2.5 hover:bg-hover">
      <Link
        href={sessionPath(buddy.id)}
        className="flex min-w-0 flex-1 items-center gap-3 rounded-xl py-2.5 pr-2 pl-4 -outline-offset-2"
      >
        <BuddyPortrait buddy={buddy} size={36} />
        <div className="min-w-0 flex-1">
          <p className="truncate text-faint text-xs">
            <span className="mr-1 font-semibold text-ink text-sm">{name}</span>{' '}
            <span className={activity.type === 'failed' ? 'text-danger' : undefined}>
              {t(`desk.${activity.type}`, { count: activity.count })}
            </span>{' '}
            · {project?.name}
          </p>
          <p className="truncate text-sm text-soft">{plain(buddy.lastWords) || buddy.task}</p>
        </div>
        <span className="shrink-0 text-faint text-xs">{format.recent(activity.at)}</span>
      </Link>
      <IconButton label={t('desk.clear', { name })} icon={Check} onClick={firstClick(() => onClear())} />
    </li>
  )
}

export function RecentActivity({ buddies }: { buddies: Buddy[] }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const clear = useAction(
    (seen: Buddy[]) => api.sessions.markSeen({ ids: seen.map(({ id }) => id) }),
    useProblemToast(),
  )
  return (
    <section aria-label={t('desk.recent')}>
      <div className="mb-3 flex items-center justify-between">
        <h2 className="font-semibold text-lg">{t('desk.recent')}</h2>
        <Button size="sm" variant="ghost" onClick={() => clear.run(buddies)}>
          {t('desk.clearAll')}
        </Button>
      </div>
      <ul className="divide-y overflow-hidden rounded-xl border">
        {buddies.map((buddy) => (
          <Row key={buddy.id} buddy={buddy} onClear={() => clear.run([buddy])} />
        ))}
      </ul>
    </section>
  )
}
