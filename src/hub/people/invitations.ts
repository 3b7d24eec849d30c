import { nameKey } from '../../protocol/people-names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Invitation } from '../../protocol/team.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { type Admission, callerOrigins, cameFrom } from '../records/devices.ts'
import { addPerson, checkName, findPerson } from '../records/people.ts'
import { hashOf, newSecret } from '../records/tokens.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { signInAgain } from './recovery.ts'

const LIFETIME_MS = 7 * 24 * 3600_000

export const listInvitations = (db: Db, now: number): Promise<Invitation[]> =>
  db
    .selectFrom('invitations')
    .select(['id', 'name', 'role', 'invitedBy', 'expiresAt'])
    .where('expiresAt', '>', now)
    .orderBy('expiresAt')
    .execute()

/** Whoever could sign in for a person with a machine could run commands on it. */
async function refuseWithMachine(db: Db, personId: string, name: string): Promise<void> {
  const host = await db
    .selectFrom('hosts')
    .select('id')
    .where('ownerId', '=', personId)
    .where('revokedAt', 'is', null)
    .executeTakeFirst()
  if (host) throw new ProblemError('hasMachine', { name })
}

/** Two people may have one name, so only a link that signs somebody in again takes the place of an earlier one. */
export async function invite(
  tx: Tx,
  me: PersonPrincipal,
  { name, role, again }: Pick<Invitation, 'name' | 'role'> & { again: boolean },
) {
  const { db, now } = tx
  authorize(me, { to: 'oversee', role: 'member' })
  const known = again ? await findPerson(db, name) : undefined
  authorize(me, { to: 'oversee', role: known?.role ?? role })
  const open = !known && (await listInvitations(db, now)).find((other) => nameKey(other.name) === nameKey(name))
  if (open) throw new ProblemError('alreadyInvited', { name: open.name, id: open.id })
  await (known ? refuseWithMachine(db, known.id, known.name) : checkName(db, name))
  const [code, personId] = [newSecret(), known?.id ?? null]
  await db.deleteFrom('invitations').where('expiresAt', '<=', now).execute()
  if (personId) await db.deleteFrom('invitations').where('personId', '=', personId).execute()
  const origins = JSON.stringify(await callerOrigins(db, me))
  const invitation = { id: newId('invite'), name, role, invitedBy: me.id, expiresAt: now + LIFETIME_MS }
  await db
    .insertInto('invitations')
    .values({ ...invitation, personId, origins, codeHash: hashOf(code) })
    .execute()
  return { invitation, code, personId }
}

export async function withdraw({ db }: Tx, me: PersonPrincipal, id: string): Promise<void> {
  authorize(me, { to: 'oversee', role: 'member' })
  if (!(await db.deleteFrom('invitations').where('id', '=', id).returning('id').executeTakeFirst())) {
    throw new ProblemError('noSuchInvitation', { id })
  }
}

/** Uses up an invitation. The new person is independent from then on, and is not revoked with the inviter's machine. */
export async function accept(tx: Tx, code: string): Promise<Admission> {
  const found = await tx.db
    .deleteFrom('invitations')
    .where('codeHash', '=', hashOf(code))
    .returningAll()
    .executeTakeFirst()
  if (!found || found.expiresAt <= tx.now) throw new ProblemError('linkExpired')
  if (!found.personId) return { personId: (await addPerson(tx, found.name, found.role)).id, origins: [] }
  await refuseWithMachine(tx.db, found.personId, found.name)
  await signInAgain(tx, found.personId, found.invitedBy)
  await dropInvitationsOf(tx, found.personId)
  return { personId: found.personId, origins: [] }
}

/** Deletes the open invitations of somebody who may no longer invite. */
export async function dropInvitationsOf({ db }: Tx, personId: string): Promise<void> {
  await db
    .deleteFrom('invitations')
    .where((eb) => eb.or([eb('invitedBy', '=', personId), eb('personId', '=', personId)]))
    .execute()
}

export async function dropInvitationsFrom({ db }: Tx, hostId: string): Promise<void> {
  const made = (await db.selectFrom('invitations').select(['id', 'origins']).execute()).filter(cameFrom(hostId))
  for (const { id } of made) await db.deleteFrom('invitations').where('id', '=', id).execute()
}
