import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import { type Admission, originsOf } from '../records/devices.ts'
import { hashOf, newSecret } from '../records/tokens.ts'
import type { Store, Tx } from '../store/store.ts'

const LIFETIME_MS = 10 * 60_000

/** The code of a one-time link that signs another device in as this person. */
export async function issueLink(store: Store, { id: personId, deviceId }: PersonPrincipal): Promise<string> {
  const code = newSecret()
  await store
    .write(async ({ db, now }) => {
      await db.deleteFrom('signInLinks').where('expiresAt', '<=', now).execute()
      const link = { codeHash: hashOf(code), personId, deviceId, expiresAt: now + LIFETIME_MS }
      await db.insertInto('signInLinks').values(link).execute()
    })
    .catch((error: unknown) => {
      // No new device could be recorded either, but the link still opens the app where it is signed in.
      if (toProblem(error).code !== 'diskFull') throw error
    })
  return code
}

/** Uses up a code, if it is a link's. A link ends with the device that made it. */
export async function redeemLink({ db, now }: Tx, code: string): Promise<Admission | undefined> {
  const link = await db.deleteFrom('signInLinks').where('codeHash', '=', hashOf(code)).returningAll().executeTakeFirst()
  if (!link) return undefined
  const origins = await originsOf(db, link.deviceId)
  if (link.expiresAt <= now || !origins) throw new ProblemError('linkExpired')
  return { personId: link.personId, origins }
}
