import type { Channel } from '../../protocol/model.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { getChannel, saveChannel } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import type { Db, Tx } from '../store/store.ts'

// Somebody who is locked out is not a member, so every rule for non-members applies to them.

/** Long enough for somebody who is away to find that they were signed out. */
const WAIT_MS = 7 * 24 * 3600_000
/** Timers do not advance while the machine sleeps, so none is longer than this. */
const LONGEST_TIMER_MS = 3600_000

export const lockoutsOf = (db: Db, personId: string) =>
  db.selectFrom('lockouts').selectAll().where('personId', '=', personId).orderBy('opensAt').execute()

const without = (ids: string[], id: string) => ids.filter((other) => other !== id)

/** The wait runs only while the channel has no member to ask. */
async function saveWithWaits(tx: Tx, channel: Channel): Promise<Channel> {
  const lockouts = tx.db.updateTable('lockouts').where('channelId', '=', channel.id)
  await (channel.memberIds.length > 0
    ? lockouts.set({ opensAt: null })
    : lockouts.set({ opensAt: tx.now + WAIT_MS }).where('opensAt', 'is', null)
  ).execute()
  return saveChannel(tx, channel)
}

/** Adds or removes a member. Either one ends their lockout. */
export async function setMembership(tx: Tx, channel: Channel, personId: string, member: boolean): Promise<Channel> {
  await tx.db.deleteFrom('lockouts').where('channelId', '=', channel.id).where('personId', '=', personId).execute()
  const memberIds = member ? [...new Set([...channel.memberIds, personId])] : without(channel.memberIds, personId)
  return saveWithWaits(tx, { ...channel, memberIds, lockedOutIds: without(channel.lockedOutIds, personId) })
}

export async function lockOut(
  tx: Tx,
  channel: Channel,
  lockout: { personId: string; codeHash: string | null },
  notice: Problem,
): Promise<void> {
  const { id: channelId, memberIds, lockedOutIds } = channel
  await tx.db
    .insertInto('lockouts')
    .values({ channelId, ...lockout })
    .execute()
  const { personId } = lockout
  await saveWithWaits(tx, {
    ...channel,
    memberIds: without(memberIds, personId),
    lockedOutIds: [...lockedOutIds, personId],
  })
  await addNotice(tx, { channelId, threadId: null }, notice)
}

export async function letBackIn(tx: Tx, channel: Channel, personId: string, notice: Problem): Promise<Channel> {
  const saved = await setMembership(tx, channel, personId, true)
  await addNotice(tx, { channelId: channel.id, threadId: null }, notice)
  return saved
}

/** Restarts the lockout's wait, since another person may hold the account now. */
export async function restartWaits({ db, now }: Tx, personId: string): Promise<void> {
  await db
    .updateTable('lockouts')
    .set({ opensAt: now + WAIT_MS })
    .where('personId', '=', personId)
    .where('opensAt', 'is not', null)
    .execute()
}

/** Lets in whoever has waited long enough, and gives the time at which the next one will have. */
async function endWaits(tx: Tx): Promise<number | null> {
  const due = await tx.db.selectFrom('lockouts').selectAll().where('opensAt', '<=', tx.now).execute()
  for (const { channelId, personId } of due) {
    const { name } = await getPerson(tx.db, personId)
    await letBackIn(tx, await getChannel(tx.db, channelId), personId, { code: 'backAfterWait', params: { name } })
  }
  const next = tx.db.selectFrom('lockouts').select((eb) => eb.fn.min<number | null>('opensAt').as('at'))
  return (await next.executeTakeFirstOrThrow()).at
}

/** Ends each wait when it is over. With none running it has no timer. */
export function watchLockouts({ store, feed, clock, log }: Hub) {
  let cancel = () => {}
  let closed = false

  async function check(): Promise<void> {
    const next = await store.write(endWaits).catch((error: unknown) => {
      log(error)
      return Infinity
    })
    cancel()
    if (next !== null && !closed) cancel = clock.after(Math.min(next - clock.now(), LONGEST_TIMER_MS), check)
  }

  const unsubscribe = feed.subscribe(({ changes }) => {
    if (changes.some((change) => change.type === 'channel' && change.channel.lockedOutIds.length > 0)) void check()
  })
  void check()
  return {
    close() {
      closed = true
      unsubscribe()
      cancel()
    },
  }
}
