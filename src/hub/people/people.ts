import type { Person } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { normalName } from '../../protocol/text.ts'
import type { PersonPrincipal } from '../access.ts'
import { type Db, newId, type Tx } from '../store/store.ts'

const people = (db: Db) => db.selectFrom('people').select(['id', 'name'])

export const listPeople = (db: Db): Promise<Person[]> => people(db).orderBy('createdAt').execute()

export const getPerson = (db: Db, id: string): Promise<Person> =>
  people(db).where('id', '=', id).executeTakeFirstOrThrow()

/** The person who runs this Thorp, made at its first start. */
export async function ensureOwner({ db, now }: Tx, name: string): Promise<Person> {
  const owner = await people(db).where('role', '=', 'owner').executeTakeFirst()
  if (owner) return owner
  const id = newId('person')
  await db.insertInto('people').values({ id, name, role: 'owner', createdAt: now }).execute()
  return { id, name }
}

export async function renamePerson({ db, emit }: Tx, id: string, name: string): Promise<Person> {
  await db.updateTable('people').set({ name }).where('id', '=', id).execute()
  emit({ type: 'person', person: { id, name } })
  return { id, name }
}

export async function findPerson(db: Db, idOrName: string): Promise<Person> {
  const wanted = normalName(idOrName)
  const [person, another] = (await listPeople(db)).filter(
    ({ id, name }) => id === idOrName || normalName(name) === wanted,
  )
  if (!person || another) throw new ProblemError(person ? 'nameAmbiguous' : 'noSuchPerson', { name: idOrName })
  return person
}

export async function principalOfPerson(db: Db, id: string): Promise<PersonPrincipal> {
  const { role } = await db.selectFrom('people').select('role').where('id', '=', id).executeTakeFirstOrThrow()
  return { type: 'person', id, role }
}
