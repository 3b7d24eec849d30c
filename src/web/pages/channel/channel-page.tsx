import { PanelRight, Search } from 'lucide-react'
import { useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation, useSearchParams } from 'wouter'
import type { Agent, Channel } from '../../../protocol/model.ts'
import { searchPath } from '../../addresses.ts'
import { useChannelSheets } from '../../channels/use-channel-sheets.tsx'
import { Composer } from '../../composer/composer.tsx'
import { ChannelIcon } from '../../layout/channel-icon.tsx'
import { barLook, PageHeader } from '../../layout/page.tsx'
import { MessageList } from '../../messages/message-list.tsx'
import { useRights, useWorkspace } from '../../state/context.ts'
import { lazily } from '../../ui/boundary.tsx'
import { IconButton } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { useMedia, usePreference } from '../../ui/hooks.ts'
import { ChannelStart, EmptyChannel } from './channel-start.tsx'
import { Rail } from './rail.tsx'
import { ReadOnlyBar } from './read-only-bar.tsx'
import { HaltNotice, PausedExchange, RoomControls } from './room-parts.tsx'
import { StopSwitch } from './stop-switch.tsx'
import { ThreadPanel } from './thread-panel.tsx'
import { UnreadThreads } from './unread-threads.tsx'
import { WaitingThreads } from './waiting-threads.tsx'

const Sheet = lazily(async () => (await import('../../ui/sheet.tsx')).Sheet)

export function ChannelPage({ channel, threadId }: { channel: Channel; threadId: string | null }) {
  const { t } = useTranslation()
  const { drafts } = useWorkspace()
  const place = useMemo(() => ({ channelId: channel.id, threadId: null }), [channel.id])
  const [, navigate] = useLocation()
  const linked = Number(useSearchParams()[0].get('at')) || undefined
  const may = useRights(channel.id)
  const sheets = useChannelSheets()
  const [railSheet, setRailSheet] = useState(false)
  const [rail, setRail] = usePreference<'shown' | 'hidden'>('rail', 'shown')
  const roomForRail = useMedia('(min-width: 70rem)') && !threadId
  const railShown = roomForRail && rail === 'shown'
  const close = () => setRailSheet(false)

  function mention({ handle }: Agent) {
    close()
    // After the closing sheet has handed back its focus, which the composer then takes.
    setTimeout(() => drafts.append(place, `@${handle} `))
  }
  const details = <Rail channel={channel} onMention={mention} onLeave={close} />

  return (
    <>
      <section
        aria-label={`#${channel.name}`}
        className={cx('relative flex min-w-0 flex-1 flex-col', threadId && 'max-lg:hidden')}
      >
        <PageHeader title={`#${channel.name}`}>
          <h1 className="flex min-w-0 items-center gap-1.5 font-semibold">
            <ChannelIcon channel={channel} />
            <span className="truncate">{channel.name}</span>
          </h1>
          <p className="ml-1 min-w-0 flex-1 truncate text-faint text-sm max-sm:invisible">
            {!railShown && channel.topic}
          </p>
          <UnreadThreads channel={channel} openThreadId={threadId} />
          <RoomControls channel={channel} />
          <IconButton
            label={t('search.inChannel')}
            icon={Search}
            className={channel.room ? 'max-sm:hidden' : undefined}
            onClick={() => navigate(searchPath({ channel: channel.name }))}
          />
          <IconButton
            label={t('rail.label')}
            icon={PanelRight}
            aria-pressed={roomForRail ? railShown : undefined}
            onClick={() => (roomForRail ? setRail(railShown ? 'hidden' : 'shown') : setRailSheet(true))}
          />
        </PageHeader>
        <HaltNotice channel={channel} />
        <MessageList
          place={place}
          channel={channel}
          linked={threadId ? undefined : linked}
          start={<ChannelStart channel={channel} />}
          empty={<EmptyChannel channel={channel} onAdd={() => sheets.agent(channel)} onMention={mention} />}
        />
        <WaitingThreads channel={channel} openThreadId={threadId} />
        <PausedExchange channel={channel} />
        {may.post ? (
          <Composer place={place} label={t('composer.channel', { name: channel.name })} autoFocus={!threadId} />
        ) : (
          <ReadOnlyBar channel={channel} />
        )}
      </section>
      {threadId && <ThreadPanel key={threadId} channel={channel} threadId={threadId} linked={linked} />}
      {railShown && (
        <aside aria-label={t('rail.label')} className="flex w-76 shrink-0 flex-col border-l">
          <p className={cx(barLook, 'font-semibold')}>{t('rail.title')}</p>
          {details}
        </aside>
      )}
      {railSheet && (
        <Sheet
          title={t('rail.title')}
          subtitle={`#${channel.name}`}
          actions={
            channel.room && (
              <span className="mr-1 flex items-center">
                <StopSwitch room={channel} />
              </span>
            )
          }
          onClose={close}
        >
          {details}
        </Sheet>
      )}
    </>
  )
}
