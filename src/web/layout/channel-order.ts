import { useRoute } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { hasEnded } from '../../protocol/social.ts'
import { normalName } from '../../protocol/text.ts'
import { useLive } from '../state/context.ts'
import { partnerOf } from './channel-title.ts'

const SHELVES = ['joined', 'direct', 'others', 'archived'] as const

export function shelfOf(channel: Channel, myId: string): (typeof SHELVES)[number] {
  if (channel.archived || hasEnded(channel)) return 'archived'
  if (channel.direct) return 'direct'
  return channel.memberIds.includes(myId) ? 'joined' : 'others'
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare

/** In the sidebar's order. */
export const useSortedChannels = () =>
  useLive(({ channels, me, people }) => {
    const name = (channel: Channel) => partnerOf({ me, people }, channel)?.name ?? channel.name
    const shelf = (channel: Channel) => SHELVES.indexOf(shelfOf(channel, me.id))
    return channels.toSorted((a, b) => shelf(a) - shelf(b) || byName(name(a), name(b)))
  })

/** The channel that the address names. */
export function useOpenChannel() {
  const [, params] = useRoute<{ name: string }>(/^\/channels\/(?<name>[^/]+)/)
  return useLive(({ channels }) => channels.find(({ name }) => params && name === normalName(params.name)))
}
