import { useRoute } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { normalName } from '../../protocol/text.ts'
import { useLive } from '../state/context.ts'

const SHELVES = ['joined', 'others', 'archived'] as const

export const shelfOf = ({ archived, memberIds }: Channel, myId: string): (typeof SHELVES)[number] =>
  archived ? 'archived' : memberIds.includes(myId) ? 'joined' : 'others'

const byName = new Intl.Collator(undefined, { numeric: true }).compare

/** In the sidebar's order. */
export const useSortedChannels = () =>
  useLive(({ channels, me }) => {
    const shelf = (channel: Channel) => SHELVES.indexOf(shelfOf(channel, me.id))
    return channels.toSorted((a, b) => shelf(a) - shelf(b) || byName(a.name, b.name))
  })

/** The channel that the address names. */
export function useOpenChannel() {
  const [, params] = useRoute<{ name: string }>(/^\/channels\/(?<name>[^/]+)/)
  return useLive(({ channels }) => channels.find(({ name }) => params && name === normalName(params.name)))
}
