import { CornerDownRight, Laptop, Users } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Buddy } from '../../protocol/village.ts'
import { useHostName, useOtherName } from '../state/context.ts'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { Badge } from '../ui/status.tsx'
import { BuddyPortrait } from '../village/portrait.tsx'
import { BuddyState } from './buddy-state.tsx'

/** Who a buddy is and what it does. `turn` is its place in the line from 1, or 0. */
export function BuddySummary({ buddy, now, turn = 0 }: { buddy: Buddy; now: number; turn?: number }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { status, since, subagents } = buddy.state
  const [machine, owner] = [useHostName(buddy.hostId), useOtherName(buddy.ownerId)]
  const Icon = owner ? Users : Laptop
  const home = [owner && t('sharing.by', { name: owner }), machine].filter(Boolean).join(' · ')
  return (
    <div className="flex items-start gap-2.5">
      <span className={cx('relative mt-px flex', (status === 'done' || buddy.hidden) && '*:first:opacity-55')}>
        <BuddyPortrait buddy={buddy} size={36} />
        {turn > 0 && (
          <span
            role="img"
            aria-label={t('village.turn', { turn })}
            className="absolute -right-1 -bottom-1 min-w-4 rounded-full bg-wait-fill px-1 text-center font-semibold text-2xs text-on-wait ring-2 ring-surface"
          >
            {format.number(turn)}
          </span>
        )}
      </span>
      <div className="min-w-0 flex-1 text-xs">
        <p className="flex items-center gap-1.5">
          <span className="max-w-1/2 shrink-0 truncate font-semibold text-sm">{buddy.name}</span>{' '}
          <span className="min-w-0 flex-1 truncate text-faint">{t(`provider.${buddy.provider}`)}</span>{' '}
          {buddy.hidden && <Badge>{t('village.hidden')}</Badge>} <BuddyState status={status} />
        </p>
        <p className="flex gap-2">
          <span className={cx('min-w-0 flex-1 truncate', buddy.task ? 'text-soft' : 'text-faint')}>
            {buddy.task || t('session.noTask')}
          </span>{' '}
          <span className="shrink-0 text-faint tabular-nums">{format.age(now - since)}</span>
        </p>
        {home && (
          <p className="flex items-center gap-1 text-faint">
            <Icon className="size-3" />
            <span className="truncate">{home}</span>
          </p>
        )}
        {subagents.map(({ id, description }) => (
          <p key={id} className="flex items-center gap-1 text-faint">
            <CornerDownRight className="size-3" />
            <span className="truncate">{t('run.subagent', { description })}</span>
          </p>
        ))}
      </div>
    </div>
  )
}
