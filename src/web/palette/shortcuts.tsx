import { useEffect } from 'react'
import { useLocation, useRoute } from 'wouter'
import { channelPath, sessionPath } from '../addresses.ts'
import { useOpenChannel, useSortedChannels } from '../layout/channel-order.ts'
import { chords } from '../layout/chords.ts'
import { nextInLine, useLine } from '../sessions/line.ts'
import { heardUnread, personalUnread } from '../state/attention.ts'
import { useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { useOverlay } from '../ui/overlay.tsx'
import { useChords } from '../ui/use-chords.ts'

const Palette = lazily(async () => (await import('./palette.tsx')).Palette)
const HelpSheet = lazily(async () => (await import('./help-sheet.tsx')).HelpSheet)

export function usePalette() {
  const show = useOverlay()
  return () => show((close) => <Palette onClose={close} />)
}

export function useHelp() {
  const show = useOverlay()
  return () => show((close) => <HelpSheet onClose={close} />)
}

export function Shortcuts() {
  const { mirror } = useWorkspace()
  const [location, navigate] = useLocation()
  const open = useOpenChannel()
  const channels = useSortedChannels().filter((channel) => !channel.archived || channel === open)
  const index = open ? channels.indexOf(open) : -1
  const go = (channel: { name: string } | undefined) => channel && navigate(channelPath(channel.name))
  const [, village] = useRoute('/village/:id')
  const waiting = nextInLine(useLine(), village?.id ?? null)
  const actions: Record<keyof typeof chords, () => void> = {
    palette: usePalette(),
    help: useHelp(),
    board: () => location !== '/board' && navigate('/board'),
    search: () =>
      location === '/search' ? document.querySelector<HTMLElement>('[type=search]')?.focus() : navigate('/search'),
    previous: () => go(channels.at(Math.max(index, 0) - 1)),
    next: () => go(channels[(index + 1) % channels.length]),
    waiting: () => waiting && navigate(sessionPath(waiting)),
    unread() {
      const state = mirror.store.getState()
      const unread = [...heardUnread(state), ...personalUnread(state)]
      const onward = [...channels.slice(index + 1), ...channels.slice(0, Math.max(index, 0))]
      go(onward.find(({ id }) => unread.some(({ channelId }) => channelId === id)))
    },
  }

  useChords(chords, actions)
  useEffect(() => {
    // Any key, at the latest the palette's own modifier, loads it in time for the keys that follow.
    addEventListener('keydown', Palette.preload)
    return () => removeEventListener('keydown', Palette.preload)
  }, [])
  return null
}
