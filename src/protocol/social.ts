import type { Channel } from './model.ts'
import type { Place } from './social-shapes.ts'

export type * from './social-shapes.ts'

/** Muting a channel mutes its threads too. */
export const isMuted = (mutes: Place[], { channelId, threadId }: Place): boolean =>
  mutes.some((mute) => mute.channelId === channelId && (mute.threadId === null || mute.threadId === threadId))

/** The other person of a direct conversation. */
export const partnerIn = ({ direct }: Channel, myId: string): string | undefined => direct?.find((id) => id !== myId)

/** A direct conversation can only be read once one of its two people has been revoked. */
export const hasEnded = ({ direct, memberIds, lockedOutIds }: Channel): boolean =>
  direct !== null && memberIds.length + lockedOutIds.length < direct.length
