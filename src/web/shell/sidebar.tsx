import {
  AtSign,
  BellOff,
  ChevronRight,
  ConciergeBell,
  Hand,
  Pencil,
  Plus,
  Search,
  SquareKanban,
  Trees,
} from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import { readyToReview } from '../../protocol/comparison.ts'
import type { Channel } from '../../protocol/model.ts'
import { isMuted } from '../../protocol/social.ts'
import { channelPath } from '../addresses.ts'
import { useChannelSheets } from '../channels/use-channel-sheets.tsx'
import { ChannelIcon } from '../layout/channel-icon.tsx'
import { shelfOf, useOpenChannel, useSortedChannels } from '../layout/channel-order.ts'
import { usePartner } from '../layout/channel-title.ts'
import { chords } from '../layout/chords.ts'
import { usePalette } from '../palette/shortcuts.tsx'
import { channelMentions, heardUnread } from '../state/attention.ts'
import { useLive, useMyRequests, useOthers, useWorkspace } from '../state/context.ts'
import { isAsk, isLive } from '../state/state.ts'
import { Logo } from '../ui/avatar.tsx'
import { cx } from '../ui/cx.ts'
import { Keys } from '../ui/keys.tsx'
import { Count, MentionCount, Spinner } from '../ui/status.tsx'
import { NavLink, rowLook } from './nav-link.tsx'
import { SidebarFoot } from './sidebar-foot.tsx'

const headingLook = 'mt-5 mb-1 px-2.5 font-medium text-faint text-xs'

interface Props {
  onNavigate?(): void
}

function useHasDraft(channelId: string) {
  const { drafts, draftFiles } = useWorkspace()
  const some = (all: Record<string, { length: number } | undefined>) =>
    Object.entries(all).some(([key, draft]) => key.startsWith(`${channelId}/`) && draft?.length)
  const written = useStore(drafts.store, ({ texts }) => some(texts))
  return useStore(draftFiles.store, some) || written
}

function ChannelRow({ channel, onNavigate }: Props & { channel: Channel }) {
  const { t } = useTranslation()
  const activity = useLive(({ runs, requests }) => {
    if (requests.some((request) => request.channelId === channel.id && isAsk(request))) return 'waiting'
    return runs.some((run) => run.channelId === channel.id && isLive(run)) ? 'working' : null
  })
  const unread = useLive((state) =>
    heardUnread(state).reduce((sum, { channelId, count }) => sum + (channelId === channel.id ? count : 0), 0),
  )
  const mentions = useLive((state) => channelMentions(state).filter(({ channelId }) => channelId === channel.id).length)
  const muted = useLive(({ mutes }) => isMuted(mutes, { channelId: channel.id, threadId: null }))
  const name = usePartner(channel)?.name ?? channel.name
  const drafted = useHasDraft(channel.id)
  const open = useOpenChannel() === channel
  return (
    <NavLink href={channelPath(channel.name)} onNavigate={onNavigate}>
      <ChannelIcon channel={channel} />
      <span
        title={name}
        className={cx('flex-1 truncate', !open && (unread > 0 ? 'font-semibold text-ink' : muted && 'text-faint'))}
      >
        {name}
      </span>
      {muted && <BellOff role="img" aria-label={t('mute.muted')} className="size-3.5 text-faint" />}
      {drafted && !open && <Pencil role="img" aria-label={t('sidebar.draft')} className="size-3.5 text-faint" />}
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
      {mentions > 0 && (
        <span className={cx('flex', open && 'animate-late')}>
          <MentionCount count={mentions} />
        </span>
      )}
      {unread > 0 && (
        // A message that is read as it arrives should not flash an unread count.
        <span
          role="img"
          aria-label={t('sidebar.unread', { count: unread })}
          className={cx('flex', open && 'animate-late')}
        >
          <Count quiet={!channel.direct}>{unread > 99 ? '99+' : unread}</Count>
        </span>
      )}
    </NavLink>
  )
}

export function Sidebar({ onNavigate }: Props) {
  const { t } = useTranslation()
  const channels = useSortedChannels()
  const myId = useLive(({ me }) => me.id)
  const open = useOpenChannel()
  const toReview = useLive(({ tasks }) => readyToReview(tasks).length)
  const waiting = useMyRequests().length
  const mentions = useLive((state) => channelMentions(state).length)
  const inTeam = useOthers().length > 0
  const [sheets, palette] = [useChannelSheets(), usePalette()]
  const leaveFor = (sheet: () => void) => () => {
    onNavigate?.()
    sheet()
  }
  function list(shelf: ReturnType<typeof shelfOf>) {
    const shelved = channels.filter((channel) => shelfOf(channel, myId) === shelf)
    return (
      shelved.length > 0 && (
        <ul className="space-y-px">
          {shelved.map((channel) => (
            <li key={channel.id}>
              <ChannelRow channel={channel} onNavigate={onNavigate} />
            </li>
          ))}
        </ul>
      )
    )
  }
  const adder = (label: string, sheet: () => void) => (
    <button
      type="button"
      className={cx(rowLook, 'mt-px text-faint hover:bg-hover hover:text-ink')}
      onClick={leaveFor(sheet)}
    >
      <Plus />
      {label}
    </button>
  )
  const [others, archived] = [list('others'), list('archived')]
  return (
    <>
      <div className="mt-2 flex h-13 shrink-0 items-center gap-2 px-4">
        <Logo size="sm" />
        <span className="font-semibold text-lg">{t('name')}</span>
      </div>
      <nav aria-label={t('sidebar.label')} className="min-h-0 flex-1 overflow-y-auto px-2.5 py-1">
        <button
          type="button"
          className={cx(
            rowLook,
            'mb-2 border border-line-strong bg-surface/60 pr-1.5 pl-2.25 text-faint -outline-offset-2 hover:bg-surface hover:text-ink',
          )}
          onClick={leaveFor(palette)}
        >
          <Search />
          <span className="flex-1 truncate text-left">{t('palette.open')}</span>
          <span aria-hidden className="pointer-coarse:hidden">
            <Keys chord={chords.palette[0]} />
          </span>
        </button>
        <NavLink href="/board" onNavigate={onNavigate}>
          <SquareKanban className="text-faint" />
          <span className="flex-1">{t('board.title')}</span>
          {toReview > 0 && <Count quiet>{toReview}</Count>}
        </NavLink>
        <NavLink href="/village" onNavigate={onNavigate}>
          <Trees className="text-faint" />
          {t('village.title')}
        </NavLink>
        <NavLink href="/desk" onNavigate={onNavigate}>
          <ConciergeBell className="text-faint" />
          <span className="flex-1">{t('desk.title')}</span>
          {waiting > 0 && <Count>{waiting}</Count>}
        </NavLink>
        {(inTeam || mentions > 0) && (
          <NavLink href="/mentions" onNavigate={onNavigate}>
            <AtSign className="text-faint" />
            <span className="flex-1">{t('mentions.title')}</span>
            {mentions > 0 && <Count>{mentions > 99 ? '99+' : mentions}</Count>}
          </NavLink>
        )}
        <h2 className={headingLook}>{t('sidebar.channels')}</h2>
        {list('joined')}
        {adder(t('channel.new'), sheets.create)}
        {inTeam && <h2 className={headingLook}>{t('direct.title')}</h2>}
        {list('direct')}
        {inTeam && adder(t('direct.new'), sheets.direct)}
        {others && <h2 className={headingLook}>{t('sidebar.others')}</h2>}
        {others}
        {archived && (
          <details open={open?.archived} className="group">
            <summary
              className={cx(headingLook, 'flex cursor-pointer list-none items-center gap-1 rounded hover:text-ink')}
            >
              {t('sidebar.archived')}
              <ChevronRight className="size-3 transition group-open:rotate-90" />
            </summary>
            {archived}
          </details>
        )}
      </nav>
      <SidebarFoot onNavigate={onNavigate} />
    </>
  )
}
