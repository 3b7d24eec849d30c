import { spendOf } from '../../protocol/usage.ts'
import { buddyFor } from '../actions/sessions.ts'
import { channelFor, channelsFor } from '../records/channels.ts'
import { allowancesOf } from '../usage/allowances.ts'
import { channelSpend, report, spendOfTasks } from '../usage/report.ts'
import { api } from './api.ts'

export const usage = {
  report: api.usage.report.handler(async ({ input: { channel, ...period }, context: { hub, me } }) => {
    const { db } = hub.store
    return report(db, await channelsFor(db, me, channel), { ...period, now: hub.clock.now() })
  }),

  allowances: api.usage.allowances.handler(({ context: { hub, me } }) =>
    allowancesOf(hub.store.db, me.id, hub.clock.now()),
  ),

  channel: api.usage.channel.handler(async ({ input, context: { hub, me } }) =>
    channelSpend(hub.store.db, await channelFor(hub.store.db, me, 'read', input.channel)),
  ),

  tasks: api.usage.tasks.handler(async ({ input, context: { hub, me } }) =>
    spendOfTasks(hub.store.db, await channelsFor(hub.store.db, me), input.ids),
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
