import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { may, type PersonPrincipal } from '../access.ts'
import { findChannel, saveChannel } from '../records/channels.ts'
import { findPerson } from '../records/people.ts'
import type { Tx } from '../store/store.ts'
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
