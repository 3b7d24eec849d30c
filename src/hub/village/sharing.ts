import { ProblemError } from '../../protocol/problem.ts'
import { abilities, type Buddy, LINGER_MS, type Project } from '../../protocol/village.ts'
import { may, type PersonPrincipal } from '../access.ts'
import { readableChannels } from '../records/channels.ts'
import { findPerson } from '../records/people.ts'
import {
  buddiesOf,
  notDoneBefore,
  type SessionRecord,
  saveSession,
  selectSessions,
  toBuddy,
} from '../records/sessions.ts'
import { mapPaced } from '../store/pace.ts'
import type { Db, Tx } from '../store/store.ts'

/** A buddy as one person gets it: somebody else's can be read and watched, and no more. */
export function seenBy(me: PersonPrincipal, buddy: Buddy): Buddy {
  if (may(me, { to: 'control', ownerId: buddy.ownerId })) return buddy
  const no = { ok: false, note: { code: 'viewOnly' } }
  const can = abilities.map((ability) => [
    ability,
    ability === 'history' || ability === 'terminal' ? buddy.can[ability] : no,
  ])
  const outbox = buddy.outbox.map(({ text, ...message }) => message)
  return { ...buddy, outbox, can: Object.fromEntries(can), hidden: false, activity: null }
}

/** A person's own buddies and those shared with them, except those that were done before `since`. */
export async function buddiesFor(db: Db, me: PersonPrincipal, now: number, all = false): Promise<Buddy[]> {
  const since = all ? 0 : now - LINGER_MS
  const others = await selectSessions(db, (query) =>
    query
      .where('shared', '=', 1)
      .where('ownerId', '!=', me.id)
      .where(notDoneBefore(since))
      .where('data', 'like', `%${me.id}%`),
  )
  const shared = others.filter((buddy) => may(me, { to: 'view', buddy }))
  const readable = new Set((await readableChannels(db, me)).map(({ id }) => id))
  const own = (await buddiesOf(db, me.id, since)).filter(({ run }) => !run || readable.has(run.channelId))
  const records = [...own, ...shared].sort((a, b) => a.seq - b.seq)
  return mapPaced(records, (buddy) => seenBy(me, toBuddy(buddy)))
}

/** The projects of other people that these buddies work in. Their spaces are their owners' own. */
export async function sharedProjects(db: Db, me: PersonPrincipal, buddies: Buddy[]): Promise<Project[]> {
  const ids = buddies.filter(({ ownerId }) => ownerId !== me.id).map(({ projectId }) => projectId)
  const projects = await db.selectFrom('projects').selectAll().where('id', 'in', ids).execute()
  return projects.map((project) => ({ ...project, spaceId: null }))
}

export async function share(tx: Tx, buddy: SessionRecord, names: string[]): Promise<Buddy> {
  if (buddy.run) throw new ProblemError('runNotShared')
  const people = await Promise.all(names.map((name) => findPerson(tx.db, name)))
  const [before, now] = [
    new Set(buddy.sharedWith),
    new Set(people.map(({ id }) => id).filter((id) => id !== buddy.ownerId)),
  ]
  for (const personId of new Set([...before, ...now])) {
    if (before.has(personId) !== now.has(personId)) tx.emit({ type: 'access', personId, revoked: [] })
  }
  return saveSession(tx, { ...buddy, sharedWith: [...now] })
}

export async function unshareWith(tx: Tx, personId: string): Promise<void> {
  for (const buddy of await selectSessions(tx.db, (query) => query.where('shared', '=', 1))) {
    const sharedWith = buddy.sharedWith.filter((id) => id !== personId)
    if (sharedWith.length < buddy.sharedWith.length) await saveSession(tx, { ...buddy, sharedWith })
  }
}
