import type { TerminalOrder } from '../../protocol/link.ts'
import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Ability, Buddy, TerminalMode } from '../../protocol/village.ts'
import { may, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel } from '../records/channels.ts'
import { findOpenSession } from '../records/open-sessions.ts'
import { findSession, lookUpBuddy, type SessionRecord, toBuddy } from '../records/sessions.ts'
import { stopFor } from '../runs/stop.ts'
import { runWhen } from '../runs/wait.ts'
import { closeSession } from '../sessions/close.ts'
import { dismissResidents } from '../sessions/dismiss.ts'
import { type Db, newId } from '../store/store.ts'

/** The person's own session, unless it is a run's in a channel that they can no longer read. */
async function ownBuddy(db: Db, me: PersonPrincipal, id: string): Promise<SessionRecord | undefined> {
  const buddy = await lookUpBuddy(db, me.id, id)
  if (buddy?.run && !may(me, { to: 'read', channel: await getChannel(db, buddy.run.channelId) })) {
    throw new ProblemError('noSuchSession', { id })
  }
  return buddy
}

/** Another person's session is reported as missing. */
export async function buddyFor(db: Db, me: PersonPrincipal, id: string, ability?: Ability): Promise<SessionRecord> {
  const buddy = await ownBuddy(db, me, id)
  if (!buddy) {
    const shared = await findSession(db, id)
    throw shared && may(me, { to: 'view', buddy: shared })
      ? new ProblemError('viewOnly')
      : new ProblemError('noSuchSession', { id })
  }
  if (!ability || buddy.can[ability].ok) return buddy
  throw errorOf(buddy.can[ability].note ?? { code: 'forbidden' })
}

/** One of the person's own sessions, or one that is shared with them. */
export async function findViewable(db: Db, me: PersonPrincipal, id: string): Promise<SessionRecord | undefined> {
  const buddy = await findSession(db, id)
  return buddy && !buddy.run && may(me, { to: 'view', buddy }) ? buddy : ownBuddy(db, me, id)
}

export async function viewableBuddy(db: Db, me: PersonPrincipal, id: string): Promise<SessionRecord> {
  const buddy = await findViewable(db, me, id)
  if (!buddy) throw new ProblemError('noSuchSession', { id })
  return buddy
}

export async function pastFor({ hosts }: Hub, me: PersonPrincipal, id: string) {
  for (const { id: hostId, ownerId, connected } of hosts.list()) {
    const past = connected && ownerId === me.id && (await hosts.commands(hostId).findPast({ id }))
    if (past) return { ...past, hostId }
  }
  throw new ProblemError('noSuchSession', { id })
}

export async function startTerminal(
  hub: Hub,
  me: PersonPrincipal,
  hostId: string,
  order: Omit<TerminalOrder, 'resume'>,
): Promise<Buddy> {
  if (order.provider === 'acp') throw new ProblemError('noTerminalUi')
  await hub.hosts.commands(hostId).startTerminal(order)
  return toBuddy(await buddyFor(hub.store.db, me, order.id))
}

export async function resume(
  hub: Hub,
  me: PersonPrincipal,
  id: string,
  { mode, folder }: { mode?: TerminalMode; folder?: string } = {},
): Promise<Buddy> {
  const { db } = hub.store
  const known = await lookUpBuddy(db, me.id, id)
  // Whether a folder is there now is for the host to say.
  const lacksFolder = known?.can.resume.note?.code === 'terminalFolderGone'
  const buddy = known && (await buddyFor(db, me, id, lacksFolder ? undefined : 'resume'))
  const { hostId, provider, cwd, providerSessionId } = buddy ? { ...buddy, ...buddy.state } : await pastFor(hub, me, id)
  if (provider === 'acp') throw new ProblemError('noTerminalUi')
  const sessionId = buddy?.kind === 'terminal' ? buddy.id : newId('ses')
  const order = { sessionId, provider, cwd: folder ?? cwd, providerSessionId, mode: mode ?? buddy?.mode ?? 'ask' }
  await hub.hosts.commands(hostId).resume(order)
  return toBuddy(await buddyFor(db, me, sessionId))
}

/** Ends the active turn, or with `stop` the whole session. */
export async function interruptOrStop(
  hub: Hub,
  me: PersonPrincipal,
  name: string,
  how: 'interrupt' | 'stop',
): Promise<Buddy> {
  const { id, hostId, run } = await buddyFor(hub.store.db, me, name, how)
  // Fail at once if the machine is offline, since its run would not end until it is back.
  const host = hub.hosts.commands(hostId)
  if (run) {
    await stopFor(hub, me, run.id, how)
    await runWhen(hub, run.id, ({ step }) => step === 'ended')
    const resident = how === 'stop' && (await findOpenSession(hub.store.db, id))
    if (resident) {
      await hub.store.write((tx) => dismissResidents(tx, (session) => session.id === id))
      await closeSession(hub, resident)
    }
  } else await host[how]({ sessionId: id })
  return toBuddy(await buddyFor(hub.store.db, me, id))
}
