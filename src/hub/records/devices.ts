import type { Selectable } from 'kysely'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Device } from '../../protocol/team.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { hashOf, newSecret } from './tokens.ts'

type Row = Selectable<Tables['devices']>

/**
 * What a link or an invitation grants: acting as this person, on a device that is revoked with any of these machines.
 */
export interface Admission {
  personId: string
  origins: string[]
}

export async function addDevice({ db, now }: Tx, device: Admission & Pick<Row, 'kind' | 'name'> & { hostId?: string }) {
  const [id, token] = [newId('device'), newSecret()]
  await db
    .insertInto('devices')
    .values({
      ...device,
      id,
      origins: JSON.stringify(device.origins),
      tokenHash: hashOf(token),
      createdAt: now,
      usedAt: now,
    })
    .execute()
  return { id, token }
}

export async function listDevices(db: Db, me: PersonPrincipal): Promise<Device[]> {
  const rows = await db.selectFrom('devices').selectAll().where('personId', '=', me.id).orderBy('createdAt').execute()
  return rows.flatMap(({ id, kind, name, hostId, createdAt, usedAt }) =>
    kind === 'host' ? [] : { id, kind, name, hostId, createdAt, usedAt, current: id === me.deviceId },
  )
}

/** The machines that a device came from, which whatever it creates inherits. The hub's command line has no device. */
export async function originsOf(db: Db, deviceId?: string | null): Promise<string[] | undefined> {
  if (!deviceId) return []
  const device = await db.selectFrom('devices').select('origins').where('id', '=', deviceId).executeTakeFirst()
  return device && JSON.parse(device.origins)
}

/** The same for a call, whose device may have been revoked since the call came in. */
export async function callerOrigins(db: Db, me: PersonPrincipal): Promise<string[]> {
  const origins = await originsOf(db, me.deviceId)
  if (!origins) throw new ProblemError('signedOut')
  return origins
}

export const cameFrom = (hostId: string) => (row: { origins: string }) => JSON.parse(row.origins).includes(hostId)

/** Revokes the selected devices of a person, and closes their connections. Their next call fails with `why`. */
export async function revokeDevices(
  { db, emit }: Tx,
  personId: string,
  picks: (device: Row) => boolean,
  why?: Problem,
): Promise<void> {
  const picked = (await db.selectFrom('devices').selectAll().where('personId', '=', personId).execute()).filter(picks)
  if (picked.length === 0) return
  const revoked = picked.map(({ id }) => id)
  await db.deleteFrom('devices').where('id', 'in', revoked).execute()
  if (why) {
    const ended = picked.map(({ tokenHash }) => ({ tokenHash, problem: JSON.stringify(why) }))
    await db.insertInto('endedTokens').values(ended).execute()
  }
  emit({ type: 'access', personId, revoked })
}

export async function whyEnded(db: Db, tokenHash: string): Promise<Problem | undefined> {
  const ended = await db
    .selectFrom('endedTokens')
    .select('problem')
    .where('tokenHash', '=', tokenHash)
    .executeTakeFirst()
  return ended && JSON.parse(ended.problem)
}
