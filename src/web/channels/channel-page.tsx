import { Hash, PanelRight } from 'lucide-react'
import { useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Agent, Channel } from '../../protocol/model.ts'
import { Composer } from '../composer/composer.tsx'
import { barLook, PageHeader } from '../shell/page.tsx'
import { useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useMedia, usePreference } from '../ui/hooks.ts'
import { ChannelStart, EmptyChannel } from './channel-start.tsx'
import { MessageList } from './message-list.tsx'
import { Rail } from './rail.tsx'
import { ThreadPanel } from './thread-panel.tsx'
import { WaitingThreads } from './waiting-threads.tsx'

const Sheet = lazily(async () => (await import('../ui/sheet.tsx')).Sheet)
const AgentSheet = lazily(async () => (await import('../agents/agent-sheet.tsx')).AgentSheet)
const ChannelSettingsSheet = lazily(async () => (await import('./channel-sheets.tsx')).ChannelSettingsSheet)

export function ChannelPage({ channel, threadId }: { channel: Channel; threadId: string | null }) {
  const { t } = useTranslation()
  const { drafts } = useWorkspace()
  const place = useMemo(() => ({ channelId: channel.id, threadId: null }), [channel.id])
  const [sheet, setSheet] = useState<'details' | 'settings' | { agent?: Agent } | null>(null)
  const [rail, setRail] = usePreference<'shown' | 'hidden'>('rail', 'shown')
  const roomForRail = useMedia('(min-width: 70rem)') && !threadId
  const railShown = roomForRail && rail === 'shown'
  const close = () => setSheet(null)

  function mention({ handle }: Agent) {
    close()
    // After the closing sheet has handed back its focus, which the composer then takes.
    setTimeout(() => drafts.append(place, `@${handle} `))
  }
  const details = (
    <Rail
      channel={channel}
      onSettings={() => setSheet('settings')}
      onAgent={(agent) => setSheet({ agent })}
      onMention={mention}
    />
  )

  return (
    <>
      <section
        aria-label={`#${channel.name}`}
        className={cx('flex min-w-0 flex-1 flex-col', threadId && 'max-lg:hidden')}
      >
        <PageHeader title={`#${channel.name}`}>
          <h1 className="flex min-w-0 items-center gap-1.5 font-semibold">
            <Hash className="text-faint" />
            <span className="truncate">{channel.name}</span>
          </h1>
          <p className="ml-1 min-w-0 flex-1 truncate text-faint text-sm max-sm:invisible">
            {!railShown && channel.topic}
          </p>
          <IconButton
            label={t('rail.label')}
            icon={PanelRight}
            aria-pressed={roomForRail ? railShown : undefined}
            onClick={() => (roomForRail ? setRail(railShown ? 'hidden' : 'shown') : setSheet('details'))}
          />
        </PageHeader>
        <MessageList
          place={place}
          channel={channel}
          start={<ChannelStart channel={channel} />}
          empty={<EmptyChannel channel={channel} onAdd={() => setSheet({})} onMention={mention} />}
        />
        <WaitingThreads channel={channel} openThreadId={threadId} />
        <Composer place={place} label={t('composer.channel', { name: channel.name })} autoFocus={!threadId} />
      </section>
      {threadId && <ThreadPanel key={threadId} channel={channel} threadId={threadId} />}
      {railShown && (
        <aside aria-label={t('rail.label')} className="flex w-76 shrink-0 flex-col border-l">
          <p className={cx(barLook, 'font-semibold')}>{t('rail.title')}</p>
          {details}
        </aside>
      )}
      {sheet === 'details' && (
        <Sheet title={t('rail.title')} subtitle={`#${channel.name}`} onClose={close}>
          {details}
        </Sheet>
      )}
      {sheet === 'settings' && <ChannelSettingsSheet channel={channel} onClose={close} />}
      {sheet && typeof sheet === 'object' && <AgentSheet channel={channel} agent={sheet.agent} onClose={close} />}
    </>
  )
}
