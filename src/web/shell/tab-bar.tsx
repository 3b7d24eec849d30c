import { ConciergeBell, type LucideIcon, MessagesSquare, SquareKanban, Trees } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import { useOpenChannel } from '../layout/channel-order.ts'
import { heardUnread, personalUnread } from '../state/attention.ts'
import { useLive, useMyRequests } from '../state/context.ts'
import { cx } from '../ui/cx.ts'
import { Count } from '../ui/status.tsx'
import { useKeyboard } from '../ui/use-keyboard.ts'

interface TabProps {
  href: string
  /** The start of the addresses that belong to it. */
  section?: string
  icon: LucideIcon
  label: string
  children?: ReactNode
}

function Tab({ href, section = href, icon: Icon, label, children }: TabProps) {
  const current = useLocation()[0].startsWith(section)
  return (
    <Link
      href={href}
      aria-current={current ? 'page' : undefined}
      className={cx(
        'relative flex h-14 min-w-0 flex-1 flex-col items-center justify-center gap-0.5 rounded-lg font-medium text-2xs -outline-offset-2',
        current ? 'text-ink' : 'text-faint',
      )}
    >
      <span className={cx('grid h-7 w-14 place-items-center rounded-full', current && 'bg-accent-wash text-accent')}>
        <Icon className="size-5" />
      </span>
      {label}
      {children}
    </Link>
  )
}

const markLook = 'absolute left-1/2 flex rounded-full ring-2 ring-canvas'

/** On a phone, this keeps the desk one tap away. It leaves its room to the keyboard while that is up. */
export function TabBar({ covered }: { covered: boolean }) {
  const { t } = useTranslation()
  const waiting = useMyRequests().length
  const openId = useOpenChannel()?.id
  const unread = useLive((state) => {
    const heard = new Set(heardUnread(state).map(({ channelId }) => channelId))
    return state.channels.some(({ id, archived }) => !archived && id !== openId && heard.has(id))
  })
  const forMe = useLive((state) => personalUnread(state).filter(({ channelId }) => channelId !== openId).length)
  if (useKeyboard()) return null
  return (
    <nav
      aria-label={t('tabs.label')}
      aria-hidden={covered}
      inert={covered}
      className="flex shrink-0 select-none border-t px-2 pb-[env(safe-area-inset-bottom)]"
    >
      <Tab href="/" section="/channels/" icon={MessagesSquare} label={t('tabs.chat')}>
        {forMe > 0 && (
          <span role="img" aria-label={t('mentions.forYou', { count: forMe })} className={cx(markLook, 'top-1 ml-1.5')}>
            <Count>{forMe > 99 ? '99+' : forMe}</Count>
          </span>
        )}
        {unread && forMe === 0 && (
          <span role="img" aria-label={t('tabs.unread')} className={cx(markLook, 'top-2 ml-2 size-2 bg-accent')} />
        )}
      </Tab>
      <Tab href="/board" icon={SquareKanban} label={t('board.title')} />
      <Tab href="/village" icon={Trees} label={t('village.title')} />
      <Tab href="/desk" icon={ConciergeBell} label={t('desk.title')}>
        {waiting > 0 && (
          <span role="img" aria-label={t('tabs.waiting', { count: waiting })} className={cx(markLook, 'top-1 ml-1.5')}>
            <Count>{waiting > 99 ? '99+' : waiting}</Count>
          </span>
        )}
      </Tab>
    </nav>
  )
}
