import { createHash, randomBytes } from 'node:crypto'
import { ProblemError } from '../../protocol/problem.ts'
import type { Principal } from '../access.ts'
import { newId, type Store } from '../store/store.ts'

const LINK_LIFETIME_MS = 10 * 60_000

const newSecret = () => randomBytes(32).toString('base64url')
const hash = (secret: string) => createHash('sha256').update(secret).digest('hex')

/** Tokens and one-time links. Secrets are looked up by their hash, so no comparison leaks them by its timing. */
export function createSignIn(store: Store, now: () => number, ownerId: string) {
  const links = new Map<string, { personId: string; expiresAt: number }>()
  const commandToken = newSecret()

  return {
    /** The owner's token for the command line. It is new at each start, so a stale copy is worthless. */
    commandToken,

    async principalOf(token: string | undefined): Promise<Principal> {
      if (!token) return { type: 'anonymous' }
      const tokenHash = hash(token)
      if (tokenHash === hash(commandToken)) return { type: 'person', id: ownerId, role: 'owner' }
      const person = await store.db
        .selectFrom('devices')
        .innerJoin('people', 'people.id', 'devices.personId')
        .select(['people.id', 'people.role', 'devices.id as deviceId'])
        .where('tokenHash', '=', tokenHash)
        .executeTakeFirst()
      return person ? { type: 'person', ...person } : { type: 'anonymous' }
    },

    issueCode(personId: string): string {
      for (const [key, { expiresAt }] of links) if (expiresAt <= now()) links.delete(key)
      const code = newSecret()
      links.set(hash(code), { personId, expiresAt: now() + LINK_LIFETIME_MS })
      return code
    },

    async redeem(code: string): Promise<string> {
      const link = links.get(hash(code))
      links.delete(hash(code))
      if (!link || link.expiresAt <= now()) throw new ProblemError('linkExpired')
      const token = newSecret()
      const device = {
        id: newId('device'),
        personId: link.personId,
        tokenHash: hash(token),
        createdAt: now(),
        usedAt: now(),
        kind: 'browser',
        name: '',
      } as const
      await store.write(({ db }) => db.insertInto('devices').values(device).execute())
      return token
    },
  }
}

export type SignIn = ReturnType<typeof createSignIn>
