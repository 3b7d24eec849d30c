import type { Selectable, Updateable } from 'kysely'
import type { Person } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Role } from '../../protocol/team.ts'
import { normalName } from '../../protocol/text.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, newId, type Tx } from '../store/store.ts'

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

/** Names say who wrote and whom to trust, so no two people share one, and nobody has that of Thorp's notices. */
export async function checkName(db: Db, name: string, ownId?: string): Promise<void> {
  const others = (await listPeople(db)).filter(({ id, revoked }) => id !== ownId && !revoked)
  if (['thorp', ...others.map((other) => normalName(other.name))].includes(normalName(name))) {
    throw new ProblemError('nameTaken', { name })
  }
}

export async function addPerson({ db, emit, now }: Tx, name: string, role: Role): Promise<Person> {
  await checkName(db, name)
  const row = { id: newId('person'), name, role, revokedAt: null, createdAt: now, signedInAgain: null }
  await db.insertInto('people').values(row).execute()
  emit({ type: 'person', person: toPerson(row) })
  return toPerson(row)
}

/** The person who runs this Thorp, made at its first start. */
export const ensureOwner = async (tx: Tx, name: string): Promise<Person> =>
  (await listPeople(tx.db)).find(({ role }) => role === 'owner') ?? addPerson(tx, name, 'owner')

export async function changePerson({ db, emit }: Tx, id: string, change: Omit<Updateable<Tables['people']>, 'id'>) {
  if (change.name) await checkName(db, change.name, id)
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
    present.find(({ id }) => id === idOrName) ?? present.find(({ name }) => normalName(name) === normalName(idOrName))
  if (!person) throw new ProblemError('noSuchPerson', { name: idOrName })
  return person
}

export async function principalOfPerson(db: Db, id: string): Promise<PersonPrincipal> {
  return { type: 'person', id, role: (await findPerson(db, id)).role }
}
