import { X } from 'lucide-react'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { Redirect, useLocation } from 'wouter'
import type { Channel } from '../../../protocol/model.ts'
import { channelPath } from '../../addresses.ts'
import { useMuting } from '../../channels/use-muting.ts'
import { Composer } from '../../composer/composer.tsx'
import { useChannelTitles } from '../../layout/channel-title.ts'
import { barLook } from '../../layout/page.tsx'
import { MessageList } from '../../messages/message-list.tsx'
import { useLive, useRights } from '../../state/context.ts'
import { placeKey, type State } from '../../state/state.ts'
import { IconButton } from '../../ui/button.tsx'
import { useMedia } from '../../ui/hooks.ts'
import { ReadOnlyBar } from './read-only-bar.tsx'
import { HaltNotice, PausedExchange, RoomControls } from './room-parts.tsx'

/** The agent that spoke last in a thread, or else the one that its root woke. */
function answeringHandle({ feeds, runs, agents }: State, channelId: string, threadId: string) {
  const spoke = feeds[placeKey({ channelId, threadId })]?.messages.findLast(({ kind }) => kind === 'agent')
  const handle =
    spoke?.author ??
    runs.findLast((run) => run.replyId && (run.mentionId === threadId || run.replyId === threadId))?.handle
  return agents.find((agent) => agent.channelId === channelId && agent.handle === handle)?.handle
}

export function ThreadPanel({ channel, threadId, linked }: { channel: Channel; threadId: string; linked?: number }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const place = useMemo(() => ({ channelId: channel.id, threadId }), [channel.id, threadId])
  const handle = useLive((state) => answeringHandle(state, channel.id, threadId))
  const rootId = useLive(({ feeds }) => feeds[placeKey(place)]?.messages.at(-1)?.threadId)
  const [may, muting, titleOf] = [useRights(channel.id), useMuting(place), useChannelTitles()]
  const coversChannel = !useMedia('(min-width: 64rem)')
  const close = () => navigate(channelPath(channel.name))
  // The address may name any message of the thread.
  if (rootId && rootId !== threadId) return <Redirect replace to={channelPath(channel.name, rootId)} />
  return (
    <aside
      aria-label={t('thread.title')}
      className="relative flex min-w-0 animate-fade flex-col max-lg:flex-1 lg:w-[44%] lg:max-w-150 lg:border-l"
      // React also bubbles keys from the sheets that a message opens, which close themselves.
      onKeyDown={({ key, defaultPrevented, currentTarget, target }) =>
        key === 'Escape' && !defaultPrevented && currentTarget.contains(target as Node) && close()
      }
    >
      <header className={barLook}>
        <h2 className="font-semibold">{t('thread.title')}</h2>
        <p className="min-w-0 flex-1 truncate text-faint text-sm">{titleOf(channel)}</p>
        {coversChannel && <RoomControls channel={channel} />}
        <IconButton label={muting.label} icon={muting.icon} onClick={muting.toggle} />
        <IconButton label={t('thread.close')} icon={X} onClick={close} />
      </header>
      {coversChannel && <HaltNotice channel={channel} />}
      <MessageList place={place} channel={channel} linked={linked} />
      {coversChannel && <PausedExchange channel={channel} />}
      {may.post ? (
        <Composer autoFocus place={place} label={t('composer.thread')} opening={handle && `@${handle} `} />
      ) : (
        coversChannel && <ReadOnlyBar channel={channel} />
      )}
    </aside>
  )
}
