import { CircleAlert, CircleCheck, CircleHelp, Coffee, Hammer, Hand } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { SessionStatus } from '../../protocol/session-state.ts'
import { cx } from '../ui/cx.ts'

const looks = {
  working: [Hammer, 'text-accent'],
  'needs-help': [Hand, 'text-wait'],
  resting: [Coffee, 'text-faint'],
  done: [CircleCheck, 'text-faint'],
  error: [CircleAlert, 'text-danger'],
  unknown: [CircleHelp, 'text-faint'],
} as const

/** A state in words with its icon, so that colour is never the only cue. */
export function BuddyState({ status }: { status: SessionStatus }) {
  const { t } = useTranslation()
  const [Icon, tone] = looks[status]
  return (
    <span className={cx('inline-flex shrink-0 items-center gap-1 font-medium', tone)}>
      <Icon className="size-[1.1em]" />
      {t(`session.status.${status}`)}
    </span>
  )
}
