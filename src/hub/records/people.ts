import type { Selectable, Updateable } from 'kysely'
import type { Person } from '../../protocol/model.ts'
import { nameKey } from '../../protocol/people-names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Role } from '../../protocol/team.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, newId, type Tx } from '../store/store.ts'
import { claimedNames, refuseTaken, takenNames } from './names.ts'

const people = (db: Db) => db.selectFrom('people').selectAll()
const toPerson = ({ id, name, role, revokedAt, signedInAgain }: Selectable<Tables['people']>): Person => ({
  id,
  name,
  role,
  revoked: revokedAt !== null,
  signedInAgain: signedInAgain ? JSON.parse(signedInAgain) : null,
})

export const listPeople = async (db: Db): Promise<Person[]> =>
  (await people(db).orderBy('createdAt').execute()).map(toPerson)

export const getPerson = async (db: Db, id: string): Promise<Person> =>
  toPerson(await people(db).where('id', '=', id).executeTakeFirstOrThrow())

/** Refuses a name to invite that a person or an agent has, or has had. */
export async function checkName(db: Db, name: string): Promise<void> {
  const { people, handles } = await claimedNames(db, 0)
  refuseTaken(name, [...people, ...handles])
}

/** Its invitation has held the name. One from an earlier release did not, so it must still differ from everyone here. */
export async function addPerson({ db, emit, now }: Tx, name: string, role: Role): Promise<Person> {
  const present = (await listPeople(db)).filter(({ revoked }) => !revoked)
  refuseTaken(
    name,
    present.map((other) => nameKey(other.name)),
  )
  const row = { id: newId('person'), name, role, revokedAt: null, createdAt: now, signedInAgain: null }
  await db.insertInto('people').values(row).execute()
  emit({ type: 'person', person: toPerson(row) })
  return toPerson(row)
}

/** The person who runs this Thorp, made at its first start. */
export const ensureOwner = async (tx: Tx, name: string): Promise<Person> =>
  (await listPeople(tx.db)).find(({ role }) => role === 'owner') ?? addPerson(tx, name, 'owner')

export async function changePerson(
  { db, emit, now }: Tx,
  id: string,
  change: Omit<Updateable<Tables['people']>, 'id'>,
) {
  const { name } = change
  if (name && nameKey(name) !== nameKey((await getPerson(db, id)).name)) refuseTaken(name, await takenNames(db, now))
  const person = toPerson(
    await db.updateTable('people').set(change).where('id', '=', id).returningAll().executeTakeFirstOrThrow(),
  )
  emit({ type: 'person', person })
  if (change.role) emit({ type: 'access', personId: id, revoked: [] })
  return person
}

/** Somebody who has not been revoked. */
export async function findPerson(db: Db, idOrName: string): Promise<Person> {
  const present = (await listPeople(db)).filter(({ revoked }) => !revoked)
  const person =
    present.find(({ id }) => id === idOrName) ?? present.find(({ name }) => nameKey(name) === nameKey(idOrName))
  if (!person) throw new ProblemError('noSuchPerson', { name: idOrName })
  return person
}

export async function principalOfPerson(db: Db, id: string): Promise<PersonPrincipal> {
  return { type: 'person', id, role: (await findPerson(db, id)).role }
}
