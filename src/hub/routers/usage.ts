import { spendOf } from '../../protocol/usage.ts'
import { buddyFor } from '../actions/sessions.ts'
import { channelFor, channelsFor } from '../records/channels.ts'
import { allowancesOf } from '../usage/allowances.ts'
import { channelSpend, report, spendOfTasks } from '../usage/report.ts'
import { api } from './api.ts'

export const usage = {
  report: api.usage.report.handler(async ({ input: { channel, tasks, ...period }, context: { hub, me } }) => {
    const { db } = hub.store
    const channels = await channelsFor(db, me, channel)
    const spent = await report(db, channels, { ...period, now: hub.clock.now() })
    return { ...spent, tasks: tasks && (await spendOfTasks(db, channels, tasks)) }
  }),

  allowances: api.usage.allowances.handler(({ context: { hub, me } }) =>
    allowancesOf(hub.store.db, me.id, hub.clock.now()),
  ),

  channel: api.usage.channel.handler(async ({ input, context: { hub, me } }) =>
    channelSpend(hub.store.db, await channelFor(hub.store.db, me, 'read', input.channel)),
  ),

  session: api.usage.session.handler(async ({ input, context: { hub, me } }) => {
    const { hostId, provider, run, state } = await buddyFor(hub.store.db, me, input.id)
    const { providerSessionId } = state
    const usage =
      run || !providerSessionId
        ? state.usage
        : await hub.hosts.commands(hostId).recordedUsage({ provider, providerSessionId })
    return usage && spendOf(usage)
  }),
}
