import type { Selectable } from 'kysely'
import type { Device } from '../../protocol/team.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { hashOf, newSecret } from './secrets.ts'

type Row = Selectable<Tables['devices']>

export async function addDevice(
  { db, now }: Tx,
  device: Pick<Row, 'personId' | 'kind' | 'name'> & { hostId?: string },
) {
  const [id, token] = [newId('device'), newSecret()]
  await db
    .insertInto('devices')
    .values({ ...device, id, tokenHash: hashOf(token), createdAt: now, usedAt: now })
    .execute()
  return { id, token }
}

export async function listDevices(db: Db, me: PersonPrincipal): Promise<Device[]> {
  const rows = await db.selectFrom('devices').selectAll().where('personId', '=', me.id).orderBy('createdAt').execute()
  return rows.flatMap(({ id, kind, name, createdAt, usedAt }) =>
    kind === 'host' ? [] : { id, kind, name, createdAt, usedAt, current: id === me.deviceId },
  )
}

/** Ends those of a person's devices that are picked, with their open connections. */
export async function revokeDevices(
  { db, emit }: Tx,
  personId: string,
  picks: (device: Row) => boolean,
): Promise<void> {
  const all = await db.selectFrom('devices').selectAll().where('personId', '=', personId).execute()
  const revoked = all.filter(picks).map(({ id }) => id)
  if (revoked.length === 0) return
  await db.deleteFrom('devices').where('id', 'in', revoked).execute()
  emit({ type: 'access', personId, revoked })
}
