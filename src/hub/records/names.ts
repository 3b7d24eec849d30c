import { nameKey } from '../../protocol/people-names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Db } from '../store/store.ts'

// Names say who wrote, whom to trust and whom an at sign calls, so people and agents draw on one stock of them.

/** The author of notices, whom nobody may pose as. */
const RESERVED = ['thorp']

interface Claims {
  /** Of Thorp, and of everyone who has ever been here. */
  people: string[]
  invited: string[]
  /** Of every agent that there has ever been, whoever can see it. */
  handles: string[]
}

/** The keys of all the names that are spoken for. */
export async function claimedNames(db: Db, now: number): Promise<Claims> {
  const keysOf = (rows: { name: string }[]) => rows.map(({ name }) => nameKey(name))
  return {
    people: [...RESERVED, ...keysOf(await db.selectFrom('people').select('name').execute())],
    invited: keysOf(await db.selectFrom('invitations').select('name').where('expiresAt', '>', now).execute()),
    handles: keysOf(await db.selectFrom('agents').select('handle as name').execute()),
  }
}

export const takenNames = async (db: Db, now: number): Promise<string[]> =>
  Object.values(await claimedNames(db, now)).flat()

/** Refuses a name for a person if it shows nothing, or reads like one of those that are `taken`. */
export function refuseTaken(name: string, taken: string[]): void {
  const key = nameKey(name)
  if (!key) throw new ProblemError('nameInvisible')
  if (taken.includes(key)) throw new ProblemError('nameTaken', { name })
}
