import type { Selectable } from 'kysely'
import type { Host } from '../../protocol/model.ts'
import { isNamed } from '../../protocol/names.ts'
import type { HostProfile } from '../../protocol/team.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, flag, newId, type Tx } from '../store/store.ts'
import type { Admission } from './devices.ts'

const unheard: HostProfile = { version: '', trusted: [], summaries: false, terminals: false, trustedWith: [] }

const toHost = ({ id, name, ownerId, local, profile, origins }: Selectable<Tables['hosts']>): Host => ({
  ...unheard,
  ...JSON.parse(profile),
  id,
  name,
  ownerId,
  local: local === 1,
  origins: JSON.parse(origins),
  connected: false,
  providers: null,
  problem: null,
})

/** The stored hosts, all marked as not connected. */
export async function listHosts(db: Db): Promise<Host[]> {
  return (await db.selectFrom('hosts').selectAll().where('revokedAt', 'is', null).execute()).map(toHost)
}

async function saveHost(
  { db, emit }: Tx,
  host: Pick<Host, 'name' | 'ownerId' | 'local' | 'origins'>,
  id = newId('host'),
): Promise<string> {
  const origins = JSON.stringify(host.origins.filter((other) => other !== id))
  const row = await db
    .insertInto('hosts')
    .values({ ...host, id, origins, local: flag(host.local), profile: '{}' })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ name: host.name, origins }))
    .returningAll()
    .executeTakeFirstOrThrow()
  emit({ type: 'host', host: toHost(row) })
  return id
}

/** Machines often come with the same hostname, so a name that another has is numbered. */
export async function enrolHost(
  tx: Tx,
  { personId: ownerId, origins }: Admission,
  { name: wanted, previous }: { name: string; previous?: string },
) {
  const hosts = await listHosts(tx.db)
  const known = hosts.find((host) => host.id === previous && host.ownerId === ownerId && !host.local)
  const others = hosts.filter((host) => host !== known)
  let name = wanted
  for (let n = 2; others.some(isNamed(name)); n++) name = `${wanted}-${n}`
  return { id: await saveHost(tx, { name, ownerId, origins, local: false }, known?.id), name }
}

/**
 * The host that shares the hub's process. It keeps its id when the machine is renamed. If the database is `shared`,
 * though, a different name means another hub's machine.
 */
export async function ensureLocalHost(tx: Tx, ownerId: string, name: string, shared: boolean): Promise<string> {
  const locals = (await listHosts(tx.db)).filter(({ local }) => local)
  const known = locals.find((host) => host.name === name) ?? (shared ? undefined : locals[0])
  return saveHost(tx, { name, ownerId, origins: [], local: true }, known?.id)
}

export async function saveProfile({ db }: Tx, id: string, profile: HostProfile): Promise<void> {
  await db
    .updateTable('hosts')
    .set({ profile: JSON.stringify(profile) })
    .where('id', '=', id)
    .execute()
}
