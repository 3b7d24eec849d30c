import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal, Principal } from '../access.ts'
import { type Admission, originsOf, whyEnded } from '../records/devices.ts'
import { hashOf, newSecret } from '../records/tokens.ts'
import type { Store, Tx } from '../store/store.ts'

const LINK_LIFETIME_MS = 10 * 60_000
const USE_NOTED_EVERY_MS = 3600_000

/** Tokens and one-time links. */
export function createSignIn(store: Store, now: () => number, owner: { id: string; hostId?: string }) {
  const links = new Map<string, { issuer: PersonPrincipal; expiresAt: number }>()
  const commandToken = newSecret()

  return {
    /** The owner's token for the command line. It is new at each start, so a stale copy is worthless. */
    commandToken,

    async principalOf(token: string | undefined): Promise<Principal> {
      if (!token) return { type: 'anonymous' }
      const tokenHash = hashOf(token)
      if (tokenHash === hashOf(commandToken)) return { type: 'person', role: 'owner', ...owner }
      const device = await store.db
        .selectFrom('devices')
        .innerJoin('people', 'people.id', 'devices.personId')
        .select(['people.id', 'role', 'devices.id as deviceId', 'kind', 'hostId', 'usedAt'])
        .where('tokenHash', '=', tokenHash)
        .executeTakeFirst()
      if (!device) return { type: 'anonymous', refusal: await whyEnded(store.db, tokenHash) }
      const { id, role, deviceId, kind, hostId, usedAt } = device
      if (now() - usedAt > USE_NOTED_EVERY_MS) {
        // A full disk must not lock people out.
        store
          .write(({ db, now }) => db.updateTable('devices').set({ usedAt: now }).where('id', '=', deviceId).execute())
          .catch(() => {})
      }
      if (kind === 'host') return hostId ? { type: 'host', id: hostId, deviceId } : { type: 'anonymous' }
      return { type: 'person', id, role, deviceId, hostId: hostId ?? undefined }
    },

    issueCode(issuer: PersonPrincipal): string {
      for (const [key, { expiresAt }] of links) if (expiresAt <= now()) links.delete(key)
      const code = newSecret()
      links.set(hashOf(code), { issuer, expiresAt: now() + LINK_LIFETIME_MS })
      return code
    },

    /** Uses up a code, if it is a link's. A link ends with the device that made it. */
    async redeem(tx: Tx, code: string): Promise<Admission | undefined> {
      const link = links.get(hashOf(code))
      if (!link) return undefined
      links.delete(hashOf(code))
      const origins = await originsOf(tx.db, link.issuer)
      if (link.expiresAt <= tx.now || !origins) throw new ProblemError('linkExpired')
      return { personId: link.issuer.id, origins }
    },
  }
}

export type SignIn = ReturnType<typeof createSignIn>
