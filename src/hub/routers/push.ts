import { ECDH } from 'node:crypto'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listAddressed } from '../push/addressed.ts'
import { checkEndpoint } from '../push/endpoints.ts'
import { vapidKeys } from '../push/keys.ts'
import { sendPush } from '../push/send.ts'
import { dropSubscription, listSubscriptions, saveSubscription } from '../records/subscriptions.ts'
import { api } from './api.ts'

function deviceOf({ deviceId }: PersonPrincipal): string {
  if (!deviceId) throw new ProblemError('pushNeedsDevice')
  return deviceId
}

const subscriptionOf = async ({ store }: Hub, me: PersonPrincipal) =>
  (await listSubscriptions(store.db)).find(({ deviceId }) => deviceId === me.deviceId)

function checkKey(p256dh: string): void {
  try {
    ECDH.convertKey(p256dh, 'prime256v1', 'base64url')
  } catch {
    throw new ProblemError('invalidInput', undefined, 'keys.p256dh: Give a public key on the curve P-256')
  }
}

export const push = {
  status: api.push.status.handler(async ({ context: { hub, me } }) => ({
    publicKey: (await vapidKeys(hub.store)).publicKey,
    subscribed: (await subscriptionOf(hub, me)) !== undefined,
  })),

  subscribe: api.push.subscribe.handler(async ({ input, context: { hub, me } }) => {
    checkEndpoint(input.endpoint)
    checkKey(input.keys.p256dh)
    await hub.store.write((tx) => saveSubscription(tx, deviceOf(me), input))
    return null
  }),

  unsubscribe: api.push.unsubscribe.handler(async ({ context: { hub, me } }) => {
    await hub.store.write((tx) => dropSubscription(tx, deviceOf(me)))
    return null
  }),

  test: api.push.test.handler(async ({ context: { hub, server, me } }) => {
    const to = await subscriptionOf(hub, me)
    const sent = to && (await sendPush(hub, server.publicUrl, to, { title: to.texts.test, tag: 'test', path: '/desk' }))
    if (!sent) throw new ProblemError('pushOff')
    return null
  }),

  addressed: api.push.addressed.handler(({ context: { hub, me } }) => listAddressed(hub.store.db, me)),
}
