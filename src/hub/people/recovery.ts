import { randomBytes } from 'node:crypto'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Recovery } from '../../protocol/team.ts'
import type { PersonPrincipal } from '../access.ts'
import { dropAnswerer, listAgents } from '../records/agents.ts'
import { getChannel, listChannels } from '../records/channels.ts'
import { revokeDevices } from '../records/devices.ts'
import { changePerson, getPerson } from '../records/people.ts'
import { hashOf } from '../records/tokens.ts'
import type { Db, Tx } from '../store/store.ts'
import { unshareWith } from '../village/sharing.ts'
import { letBackIn, lockOut, lockoutsOf, restartWaits } from './lockouts.ts'

const codeOf = (db: Db, personId: string) =>
  db.selectFrom('recoveryCodes').selectAll().where('personId', '=', personId).executeTakeFirst()

/** A code may be typed from paper, so only its digits count. */
const hashOfCode = (code: string) => hashOf(code.normalize('NFKC').toLowerCase().replace(/[\s-]/g, ''))

/**
 * An admin's link is signing this person in, and the admin could be the one who opens it. So the person is told in ways
 * that they cannot miss, and the link gives no access to anything private to them.
 */
export async function signInAgain(tx: Tx, personId: string, byId: string): Promise<void> {
  const { db, now: at } = tx
  const { name: by } = await getPerson(db, byId)
  const { name } = await changePerson(tx, personId, { signedInAgain: JSON.stringify({ by: byId, at }) })
  const detail = `A link from ${by} signed you in again at ${new Date(at).toISOString()}, which ended your other devices. If that was not you, tell your team.`
  await revokeDevices(tx, personId, () => true, { code: 'signedOut', params: { by, at }, detail })
  await unshareWith(tx, personId)
  await dropAnswerer(tx, await listAgents(db), personId)

  await restartWaits(tx, personId)
  const codeHash = (await codeOf(db, personId))?.codeHash ?? null
  const notice: Problem = { code: 'lockedOut', params: { name, by } }
  for (const channel of await listChannels(db)) {
    if (channel.private && channel.memberIds.includes(personId))
      await lockOut(tx, channel, { personId, codeHash }, notice)
  }
}

export async function recoveryOf(db: Db, personId: string): Promise<Recovery> {
  return {
    codeMadeAt: (await codeOf(db, personId))?.createdAt ?? null,
    lockouts: (await lockoutsOf(db, personId)).map(({ opensAt }) => ({ opensAt })),
  }
}

/**
 * Each lockout keeps the code that existed when it began, so whoever took over the account can neither create nor
 * replace that code.
 */
export async function createRecoveryCode({ db, now }: Tx, personId: string): Promise<string> {
  const code = randomBytes(16)
    .toString('hex')
    .replace(/.{4}\B/g, '$&-')
  const row = { codeHash: hashOfCode(code), createdAt: now }
  await db
    .insertInto('recoveryCodes')
    .values({ personId, ...row })
    .onConflict((conflict) => conflict.column('personId').doUpdateSet(row))
    .execute()
  return code
}

/** Gives the number of channels that it opened. */
export async function recover(tx: Tx, me: PersonPrincipal, code: string): Promise<number> {
  const lockouts = await lockoutsOf(tx.db, me.id)
  if (lockouts.length === 0) throw new ProblemError('notLockedOut')
  const opened = lockouts.filter(({ codeHash }) => codeHash === hashOfCode(code))
  if (opened.length === 0) throw new ProblemError('wrongRecoveryCode')
  // The code proves only that this device is theirs. Any other device, and any newer code, may belong to whoever made
  // the link.
  await revokeDevices(tx, me.id, ({ id, hostId }) => (me.hostId ? hostId !== me.hostId : id !== me.deviceId))
  await tx.db.deleteFrom('recoveryCodes').where('personId', '=', me.id).execute()
  const { name } = await getPerson(tx.db, me.id)
  for (const { channelId } of opened) {
    await letBackIn(tx, await getChannel(tx.db, channelId), me.id, { code: 'backByCode', params: { name } })
  }
  return opened.length
}
