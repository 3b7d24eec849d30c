import type { EventEmitter } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { Change } from '../../protocol/live.ts'
import type { Principal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { tokenOf } from './guard.ts'

type Access = Change & { type: 'access' }

/**
 * Authenticates a long-lived connection. It is closed by the same commit that revokes its device. With `follows` it is
 * also closed when its person's rights change, so that it reconnects with the new ones.
 */
export async function admit(
  { feed, signIn }: Hub,
  request: IncomingMessage,
  connection: EventEmitter & { destroy(): unknown },
  follows: boolean,
): Promise<Principal> {
  let principal: Principal | undefined
  const meanwhile: Access[] = []
  const ends = ({ personId, revoked }: Access) =>
    (principal?.type === 'person' || principal?.type === 'host') &&
    (revoked.length > 0 ? revoked.includes(principal.deviceId ?? '') : follows && principal.id === personId)
  const unsubscribe = feed.subscribe(({ changes }) => {
    for (const change of changes) {
      if (change.type !== 'access') continue
      if (!principal) meanwhile.push(change)
      else if (ends(change)) connection.destroy()
    }
  })
  connection.once('close', unsubscribe)
  principal = await signIn.principalOf(tokenOf(request))
  if (meanwhile.some(ends)) connection.destroy()
  return principal
}
