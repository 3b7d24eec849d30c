import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { changeSession, twinsOf } from '../records/sessions.ts'
import { buddyFor, resume } from './sessions.ts'

async function undeliveredOf(hub: Hub, me: PersonPrincipal, name: string, messageId: string) {
  const buddy = await buddyFor(hub.store.db, me, name)
  const message = buddy.outbox.find(({ id, delivery }) => id === messageId && delivery === 'lost')
  if (!message) throw new ProblemError('noSuchUndelivered')
  return { buddy, message, host: hub.hosts.commands(buddy.hostId) }
}

/** A host reports no more of an external session that has ended. */
const forget = (hub: Hub, id: string, messageId: string) =>
  hub.store.write((tx) =>
    changeSession(tx, id, ({ outbox }) => ({ outbox: outbox.filter((message) => message.id !== messageId) })),
  )

/** Sends a lost message to the session that now has its conversation. If there is none, the conversation is resumed. */
export async function resend(hub: Hub, me: PersonPrincipal, name: string, messageId: string) {
  const { buddy, message, host } = await undeliveredOf(hub, me, name, messageId)
  if (!message.text) throw new ProblemError('noSuchUndelivered')
  const live = [buddy, ...(await twinsOf(hub.store.db, buddy))].find(({ state }) => state.activity !== 'exited')
  const { id } = live ?? (await resume(hub, me, buddy.id))
  await host.resendMessage({ sessionId: buddy.id, messageId, to: id })
  await forget(hub, buddy.id, messageId)
  return { id }
}

export async function dismiss(hub: Hub, me: PersonPrincipal, name: string, messageId: string): Promise<null> {
  const { buddy, host } = await undeliveredOf(hub, me, name, messageId)
  await host.dismissMessage({ sessionId: buddy.id, messageId })
  await forget(hub, buddy.id, messageId)
  return null
}
