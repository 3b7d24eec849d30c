import type { Channel } from '../../protocol/model.ts'
import { nameKey } from '../../protocol/people-names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { partnerIn } from '../../protocol/social.ts'
import { may, type PersonPrincipal } from '../access.ts'
import { findChannel, readableChannels, saveChannel } from '../records/channels.ts'
import { findPerson, listPeople } from '../records/people.ts'
import type { Db, Tx } from '../store/store.ts'
import { newChannel } from './manage.ts'

/** A direct conversation is a private channel of two that nobody manages, so every rule for those guards it too. */
export async function openDirect(tx: Tx, me: PersonPrincipal, idOrName: string): Promise<Channel> {
  const other = await findPerson(tx.db, idOrName)
  if (other.id === me.id) throw new ProblemError('directWithSelf')
  const direct = [me.id, other.id].sort()
  // No channel that people name has a tilde.
  const name = ['dm', ...direct].join('~')
  const channel =
    (await findChannel(tx.db, name)) ??
    (await saveChannel(tx, { ...newChannel(tx, me, name), private: true, memberIds: direct, direct }))
  if (!may(me, { to: 'read', channel })) throw new ProblemError('directShut', { name: other.name })
  return channel
}

/** The other person may have been revoked since. */
export async function listDirects(db: Db, me: PersonPrincipal, idOrName?: string): Promise<Channel[]> {
  const all = (await readableChannels(db, me)).filter(({ direct }) => direct)
  if (idOrName === undefined) return all
  const named = (await listPeople(db)).filter(({ id, name }) => id === idOrName || nameKey(name) === nameKey(idOrName))
  if (named.length === 0) throw new ProblemError('noSuchPerson', { name: idOrName })
  return all.filter((channel) => named.some(({ id }) => id === partnerIn(channel, me.id)))
}
