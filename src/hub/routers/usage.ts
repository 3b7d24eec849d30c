import { ProblemError } from '../../protocol/problem.ts'
import { type Price, spendOf } from '../../protocol/usage.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { buddyFor } from '../actions/sessions.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor, channelsFor, listChannels } from '../records/channels.ts'
import { listPrices, priced, savePrice } from '../records/prices.ts'
import { enforceBudget } from '../rooms/halt.ts'
import { allowancesOf } from '../usage/allowances.ts'
import { channelSpend, report, spendOfTasks } from '../usage/report.ts'
import { reportSessions } from '../usage/sessions.ts'
import { api } from './api.ts'

/** A price moves every channel's spending, and so what its budget allows. */
function changePrice(hub: Hub, me: PersonPrincipal, model: string, price?: Price) {
  authorize(me, { to: 'oversee', role: 'member' })
  return hub.store.write(async (tx) => {
    if (!price && !(await listPrices(tx.db)).some((known) => known.model === model))
      throw new ProblemError('noSuchPrice', { model })
    await savePrice(tx.db, model, price)
    for (const channel of await listChannels(tx.db)) if (!channel.archived) await enforceBudget(hub, tx, channel)
  })
}

export const usage = {
  report: api.usage.report.handler(async ({ input: { channel, ...period }, context: { hub, me } }) => {
    const { db } = hub.store
    return report(db, await channelsFor(db, me, channel), { ...period, now: hub.clock.now() })
  }),

  sessions: api.usage.sessions.handler(({ input, context: { hub, me } }) =>
    reportSessions(hub, me, { ...input, now: hub.clock.now() }),
  ),

  prices: api.usage.prices.handler(({ context: { hub } }) => listPrices(hub.store.db)),

  setPrice: api.usage.setPrice.handler(async ({ input, context: { hub, me } }) => {
    const price = { ...input, cachedInput: input.cachedInput ?? input.input }
    await changePrice(hub, me, price.model, price)
    return price
  }),

  removePrice: api.usage.removePrice.handler(async ({ input, context: { hub, me } }) => {
    await changePrice(hub, me, input.model)
    return null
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
    return usage && spendOf(await priced(hub.store.db, usage))
  }),
}
