import type { Subscription } from '../../protocol/api/push.ts'
import type { Db, Tx } from '../store/store.ts'

export type DeviceSubscription = Subscription & { deviceId: string; personId: string }

export async function listSubscriptions(db: Db): Promise<DeviceSubscription[]> {
  const rows = await db
    .selectFrom('subscriptions')
    .innerJoin('devices', 'devices.id', 'subscriptions.deviceId')
    .innerJoin('people', 'people.id', 'devices.personId')
    .select(['deviceId', 'personId', 'data'])
    .where('people.revokedAt', 'is', null)
    .execute()
  return rows.map(({ data, ...device }) => ({ ...JSON.parse(data), ...device }))
}

export async function dropSubscription({ db }: Tx, deviceId: string): Promise<void> {
  await db.deleteFrom('subscriptions').where('deviceId', '=', deviceId).execute()
}

export async function dropEndpoint(tx: Tx, endpoint: string): Promise<void> {
  for (const other of await listSubscriptions(tx.db)) {
    if (other.endpoint === endpoint) await dropSubscription(tx, other.deviceId)
  }
}

export async function saveSubscription(tx: Tx, deviceId: string, subscription: Subscription): Promise<void> {
  // A browser that signs in again, perhaps as someone else, is a new device with the old endpoint.
  await dropEndpoint(tx, subscription.endpoint)
  await dropSubscription(tx, deviceId)
  await tx.db
    .insertInto('subscriptions')
    .values({ deviceId, data: JSON.stringify(subscription) })
    .execute()
}
