import type { Principal } from '../access.ts'
import { whyEnded } from '../records/devices.ts'
import { hashOf, newSecret } from '../records/tokens.ts'
import type { Store } from '../store/store.ts'

const USE_NOTED_EVERY_MS = 3600_000

/** Knows callers by their tokens. */
export function createSignIn(store: Store, now: () => number, owner: { id: string; hostId?: string }) {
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
  }
}

export type SignIn = ReturnType<typeof createSignIn>
