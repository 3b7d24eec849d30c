import { type Selectable, sql } from 'kysely'
import type { ChannelSource } from '../../protocol/link.ts'
import type { Channel } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { hasEnded } from '../../protocol/social.ts'
import { normalChannelName, normalName } from '../../protocol/text.ts'
import { authorize, may, type Principal } from '../access.ts'
import type { Tables } from '../store/schema.ts'
import { type Db, flag, type Tx } from '../store/store.ts'

async function withMembers(db: Db, rows: Selectable<Tables['channels']>[]): Promise<Channel[]> {
  const ids = rows.map(({ id }) => id)
  const listed = (table: 'members' | 'lockouts') =>
    db
      .selectFrom(table)
      .select(['channelId', 'personId', sql.lit(table).as('table')])
      .where('channelId', 'in', ids)
  const people = await listed('members').unionAll(listed('lockouts')).execute()
  const idsIn = (table: string, id: string) =>
    people.filter((row) => row.table === table && row.channelId === id).map(({ personId }) => personId)
  return rows.map(({ turns, ...row }) => ({
    ...row,
    keepLocal: row.keepLocal === 1,
    draft: row.draft === 1,
    autoUpdate: row.autoUpdate === 1,
    private: row.private === 1,
    archived: row.archived === 1,
    room: row.room === 1,
    halt: row.halt ? JSON.parse(row.halt) : null,
    direct: row.direct ? JSON.parse(row.direct) : null,
    allowedHosts: JSON.parse(row.allowedHosts),
    readFolders: JSON.parse(row.readFolders),
    memberIds: idsIn('members', row.id),
    lockedOutIds: idsIn('lockouts', row.id),
  }))
}

export const listChannels = async (db: Db): Promise<Channel[]> =>
  withMembers(db, await db.selectFrom('channels').selectAll().orderBy('name').execute())

export const readableChannels = async (db: Db, principal: Principal): Promise<Channel[]> =>
  (await listChannels(db)).filter((channel) => may(principal, { to: 'read', channel }))

/** Those that are not direct conversations. */
export const namedChannels = async (db: Db, principal: Principal): Promise<Channel[]> =>
  (await readableChannels(db, principal)).filter(({ direct }) => !direct)

export async function findChannel(db: Db, idOrName: string): Promise<Channel | undefined> {
  const rows = await db
    .selectFrom('channels')
    .selectAll()
    .where((eb) => eb.or([eb('id', '=', idOrName), eb('name', '=', normalChannelName(idOrName))]))
    .execute()
  const channels = await withMembers(db, rows)
  return channels.find(({ id }) => id === idOrName) ?? channels[0]
}

export async function getChannel(db: Db, idOrName: string): Promise<Channel> {
  const channel = await findChannel(db, idOrName)
  if (!channel) throw new ProblemError('noSuchChannel', { name: normalName(idOrName) })
  return channel
}

/** A channel that the principal may act on. One that they may not read is reported as missing. */
export async function channelFor(
  db: Db,
  principal: Principal,
  to: 'read' | 'post' | 'manage',
  idOrName: string,
): Promise<Channel> {
  const channel = await getChannel(db, idOrName)
  if (!may(principal, { to: 'read', channel })) throw new ProblemError('noSuchChannel', { name: normalName(idOrName) })
  if (to === 'manage' && channel.direct) throw new ProblemError('directIsFixed')
  if (to === 'post' && hasEnded(channel)) throw new ProblemError('directEnded')
  authorize(principal, { to, channel })
  if (to === 'post' && channel.archived) throw new ProblemError('channelArchived', { name: channel.name })
  return channel
}

/** The channel that a query names, or without one all that the principal may read. */
export const channelsFor = async (db: Db, principal: Principal, idOrName?: string): Promise<Channel[]> =>
  idOrName ? [await channelFor(db, principal, 'read', idOrName)] : readableChannels(db, principal)

export async function saveChannel({ db, emit }: Tx, channel: Channel): Promise<Channel> {
  const { memberIds, lockedOutIds, ...rest } = channel
  const row = {
    ...rest,
    keepLocal: flag(rest.keepLocal),
    draft: flag(rest.draft),
    autoUpdate: flag(rest.autoUpdate),
    private: flag(rest.private),
    archived: flag(rest.archived),
    room: flag(rest.room),
    halt: rest.halt && JSON.stringify(rest.halt),
    direct: rest.direct && JSON.stringify(rest.direct),
    allowedHosts: JSON.stringify(rest.allowedHosts),
    readFolders: JSON.stringify(rest.readFolders),
  }
  await db
    .insertInto('channels')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute()
  await db.deleteFrom('members').where('channelId', '=', channel.id).execute()
  const members = memberIds.map((personId) => ({ channelId: channel.id, personId }))
  if (members.length > 0) await db.insertInto('members').values(members).execute()
  emit({ type: 'channel', channel })
  return channel
}

/** What a host is told of where a channel's agents work. */
export const sourceOf = (
  { name, repo, setupCommand, repoBy, setupBy, base, branchName }: Channel,
  hostOwnerId: string,
): ChannelSource => ({
  channel: name,
  repo,
  setupCommand,
  ownRepo: repoBy === hostOwnerId,
  ownSetup: setupBy === hostOwnerId,
  base: base ?? undefined,
  branchName: branchName ?? undefined,
})
