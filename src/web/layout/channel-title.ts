import type { Channel, Person } from '../../protocol/model.ts'
import { partnerIn } from '../../protocol/social.ts'
import { useLive } from '../state/context.ts'
import type { State } from '../state/state.ts'

export const partnerOf = ({ me, people }: Pick<State, 'me' | 'people'>, channel: Channel): Person | undefined =>
  people.find(({ id }) => id === partnerIn(channel, me.id))

/** The other person, if this is a direct conversation. */
export const usePartner = (channel: Channel | undefined) => useLive((state) => channel && partnerOf(state, channel))

/** Gives `#web` for a channel, and the other person's name for a direct conversation. */
export function useChannelTitles() {
  const known = useLive(({ me, people }) => ({ me, people }))
  return (channel: Channel) => partnerOf(known, channel)?.name ?? `#${channel.name}`
}
