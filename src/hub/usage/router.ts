import { api } from '../api.ts'
import { channelFor, readableChannels } from '../channels/channels.ts'
import { channelSpend, report } from './report.ts'

export const usage = {
  report: api.usage.report.handler(async ({ input: { channel, ...period }, context: { hub, me } }) => {
    const { db } = hub.store
    const channels = channel ? [await channelFor(db, me, 'read', channel)] : await readableChannels(db, me)
    return report(db, channels, { ...period, now: hub.clock.now() })
  }),

  channel: api.usage.channel.handler(async ({ input, context: { hub, me } }) =>
    channelSpend(hub.store.db, await channelFor(hub.store.db, me, 'read', input.channel)),
  ),
}
