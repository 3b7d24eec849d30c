import { ConciergeBell, Hand, Hash, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { useLive, useMyRequests } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { Logo } from '../ui/avatar.tsx'
import { lazily } from '../ui/boundary.tsx'
import { cx } from '../ui/cx.ts'
import { Count, Spinner } from '../ui/status.tsx'
import { PersonMenu } from './person-menu.tsx'

const NewChannelSheet = lazily(async () => (await import('../channels/channel-sheets.tsx')).NewChannelSheet)

const rowLook = 'flex h-8 w-full items-center gap-2 rounded-lg px-2.5 text-sm pointer-coarse:h-10'

interface Props {
  onNavigate?(): void
}

function NavLink({ href, onNavigate, children }: Props & { href: string; children: ReactNode }) {
  const [location] = useLocation()
  const current = `${location}/`.startsWith(`${decodeURI(href)}/`)
  return (
    <Link
      href={href}
      onClick={onNavigate}
      aria-current={current ? 'page' : undefined}
      className={cx(rowLook, 'font-medium -outline-offset-2', current ? 'bg-press' : 'text-soft hover:bg-hover')}
    >
      {children}
    </Link>
  )
}

function ChannelLink({ channel, onNavigate }: Props & { channel: Channel }) {
  const { t } = useTranslation()
  const activity = useLive(({ runs, requests }) => {
    if (requests.some(({ channelId }) => channelId === channel.id)) return 'waiting'
    return runs.some((run) => run.channelId === channel.id && isLive(run)) ? 'working' : null
  })
  return (
    <NavLink href={channelPath(channel.name)} onNavigate={onNavigate}>
      <Hash className="text-faint" />
      <span className="flex-1 truncate">{channel.name}</span>
      {activity && (
        <span
          role="img"
          aria-label={t(`sidebar.${activity}`)}
          title={t(`sidebar.${activity}`)}
          className="grid w-4.5 place-items-center"
        >
          {activity === 'waiting' ? (
            <Hand className="size-3.5 text-wait" />
          ) : (
            <Spinner className="size-3! text-accent" />
          )}
        </span>
      )}
    </NavLink>
  )
}

export function Sidebar({ onNavigate }: Props) {
  const { t } = useTranslation()
  const channels = useLive((state) => state.channels.toSorted((a, b) => a.name.localeCompare(b.name)))
  const waiting = useMyRequests().length
  const [creating, setCreating] = useState(false)
  return (
    <>
      <div className="mt-2 flex h-13 shrink-0 items-center gap-2 px-4">
        <Logo size="sm" />
        <span className="font-semibold text-lg">{t('name')}</span>
      </div>
      <nav aria-label={t('sidebar.label')} className="min-h-0 flex-1 overflow-y-auto px-2.5 py-1">
        <NavLink href="/desk" onNavigate={onNavigate}>
          <ConciergeBell className="text-faint" />
          <span className="flex-1">{t('desk.title')}</span>
          {waiting > 0 && <Count>{waiting}</Count>}
        </NavLink>
        <h2 className="mt-5 mb-1 px-2.5 font-medium text-faint text-xs">{t('sidebar.channels')}</h2>
        <ul className="space-y-px">
          {channels.map((channel) => (
            <li key={channel.id}>
              <ChannelLink channel={channel} onNavigate={onNavigate} />
            </li>
          ))}
        </ul>
        <button
          type="button"
          className={cx(rowLook, 'mt-px text-faint hover:bg-hover hover:text-ink')}
          onClick={() => setCreating(true)}
        >
          <Plus />
          {t('channel.new')}
        </button>
      </nav>
      <div className="p-2.5">
        <PersonMenu />
      </div>
      {creating && <NewChannelSheet onClose={() => setCreating(false)} onCreated={onNavigate} />}
    </>
  )
}
