import { isMuted } from '../../protocol/social.ts'
import type { State } from './state.ts'

/** What is unread and not muted. */
export const heardUnread = ({ unread, mutes }: State) => unread.filter((place) => !isMuted(mutes, place))

const isDirect = ({ channels }: State, channelId: string) =>
  channels.some(({ id, direct }) => id === channelId && direct)

/** The unread messages in channels that name the reader. Muting hides none of them. */
export const channelMentions = (state: State) => state.mentions.filter(({ channelId }) => !isDirect(state, channelId))

/** All that is counted as meant for the reader: those, and direct messages that are not muted. */
export const personalUnread = (state: State) =>
  state.mentions.filter((mention) => !isDirect(state, mention.channelId) || !isMuted(state.mutes, mention))
