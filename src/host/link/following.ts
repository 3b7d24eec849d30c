import type { ChannelSource } from '../../protocol/link.ts'

const EVERY_MS = 30_000
/** A channel is in use for this long after a mention was last typed or sent there. */
const IN_USE_MS = 4 * 60 * 60_000

/**
 * Notices in the background when the base of a channel in use has moved, so that its setup need not run while a mention
 * waits. It gives up on a channel at the first failure, which may be a sign-in that asks the person each time.
 */
export function createFollowing(follow: (source: ChannelSource) => Promise<boolean>, signal: AbortSignal) {
  const inUse = new Map<string, { source: ChannelSource; until: number }>()
  let isLooking = false

  async function look(): Promise<void> {
    for (const [channel, { source, until }] of inUse) {
      const goesOn = !signal.aborted && Date.now() < until && (await follow(source).catch(() => false))
      if (!goesOn) inUse.delete(channel)
    }
    isLooking = inUse.size > 0
    if (isLooking) setTimeout(look, EVERY_MS).unref()
  }

  /** Says that a channel is in use. */
  return (source: ChannelSource): void => {
    if (!source.setupCommand?.trim()) return void inUse.delete(source.channel)
    inUse.set(source.channel, { source, until: Date.now() + IN_USE_MS })
    if (!isLooking) setTimeout(look, EVERY_MS).unref()
    isLooking = true
  }
}
