import { hash } from 'node:crypto'
import { limits } from '../../protocol/limits.ts'
import type { HubCalls } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { describeFile } from '../records/files.ts'
import type { OpenSession } from '../records/open-sessions.ts'
import { getRun } from '../records/runs.ts'
import type { Tx } from '../store/store.ts'

type Piece = Parameters<HubCalls['writeFile']>[0]

/** Stores a piece of a file that a session is about to post. The file waits for its message as an upload does. */
export async function writePiece(
  { rates }: Hub,
  tx: Tx,
  session: OpenSession | undefined,
  sent: Piece,
): Promise<string> {
  const { db, now } = tx
  const { key, name, size, piece: position } = sent
  const bytes = Buffer.from(sent.data, 'base64')
  const rest = size - position * limits.pieceBytes
  if (!session || bytes.length !== Math.min(rest, limits.pieceBytes)) throw new ProblemError('noSuchFile')
  const { channelId, ownerId, id: runId } = await getRun(db, session.runId)
  const id = `file_${hash('sha256', `${session.id}/${key}`).slice(0, 24)}`
  const known = await db.selectFrom('files').select('size').where('id', '=', id).executeTakeFirst()
  if (known && known.size !== null) return id
  if (!known) {
    rates.count('uploads', runId)
    const file = { id, ...describeFile(name), size: null, channelId, ownerId, createdAt: now }
    await db.insertInto('files').values(file).execute()
  }
  await db.deleteFrom('pieces').where('fileId', '=', id).where('position', '=', position).execute()
  if (bytes.length > 0) await db.insertInto('pieces').values({ fileId: id, position, bytes }).execute()
  if (rest === bytes.length) await db.updateTable('files').set({ size }).where('id', '=', id).execute()
  return id
}
