import type { Place } from '../../protocol/social.ts'

/** A place as one column: a thread's id, or the channel's for its own messages. */
export const scopeOf = ({ channelId, threadId }: Place): string => threadId ?? channelId

export const placeOf = ({ channelId, scope }: { channelId: string; scope: string }): Place => ({
  channelId,
  threadId: scope === channelId ? null : scope,
})
