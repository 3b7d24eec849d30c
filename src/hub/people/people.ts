import type { Person } from '../../protocol/model.ts'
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
