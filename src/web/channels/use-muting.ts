import { Bell, BellOff } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLive, useWorkspace } from '../state/context.ts'
import { type Place, placeKey } from '../state/state.ts'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'

/** Whether this very place is muted, and the action that turns that around. */
export function useMuting({ channelId, threadId }: Place) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const muted = useLive(({ mutes }) => mutes.some((mute) => placeKey(mute) === placeKey({ channelId, threadId })))
  const direct = useLive(({ channels }) => channels.some(({ id, direct }) => id === channelId && direct))
  const set = () => api.mutes.set({ channel: channelId, thread: threadId ?? undefined, muted: !muted })
  const { run } = useAction(set, useProblemToast())
  const what = threadId ? 'thread' : direct ? 'direct' : 'channel'
  return {
    muted,
    icon: muted ? BellOff : Bell,
    label: t(`mute.${muted ? 'end' : 'start'}.${what}`),
    toggle: () => run(),
  }
}
