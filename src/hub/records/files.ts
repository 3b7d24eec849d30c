import type { Attachment, Message } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import type { Db, Tx } from '../store/store.ts'

/** How long an upload waits for its message, as in a draft. */
const DRAFT_LIFETIME_MS = 30 * 24 * 3600_000

const NAME_CHARACTERS = 200

/** Only pictures that cannot hold a script keep a type that a browser would show. */
export function describeFile(path: string): Pick<Attachment, 'name' | 'type'> {
  const name = oneLine(path.split(/[/\\]/).at(-1) ?? '', NAME_CHARACTERS) || 'file'
  const extension = /\.(png|jpe?g|gif|webp)$/i.exec(name)?.[1]?.toLowerCase()
  return { name, type: extension ? `image/${extension.replace('jpg', 'jpeg')}` : 'application/octet-stream' }
}

export async function getFile(db: Db, id: string) {
  const file = await db.selectFrom('files').selectAll().where('id', '=', id).executeTakeFirst()
  if (!file || file.size === null) throw new ProblemError('noSuchFile')
  return { ...file, size: file.size }
}

export async function readPiece(db: Db, fileId: string, position: number): Promise<Buffer | undefined> {
  const query = db.selectFrom('pieces').select('bytes').where('fileId', '=', fileId).where('position', '=', position)
  const piece = await query.executeTakeFirst()
  return piece && Buffer.from(piece.bytes)
}

/** Files that this person has uploaded to this channel and that no message has yet. */
export function looseFiles(db: Db, channelId: string, personId: string, ids: string[]): Promise<Attachment[]> {
  return Promise.all(
    [...new Set(ids)].map(async (id) => {
      const { name, size, type, ...file } = await getFile(db, id)
      if (file.channelId !== channelId || file.ownerId !== personId || file.messageId)
        throw new ProblemError('noSuchFile')
      return { id, name, size, type }
    }),
  )
}

export async function attachFiles({ db }: Tx, { id: messageId, attachments }: Message): Promise<void> {
  for (const { id } of attachments) await db.updateTable('files').set({ messageId }).where('id', '=', id).execute()
}

export async function deleteFiles({ db }: Tx, messageId: string): Promise<void> {
  await db.deleteFrom('files').where('messageId', '=', messageId).execute()
}

export async function dropAbandonedFiles({ db, now }: Tx): Promise<void> {
  await db
    .deleteFrom('files')
    .where('messageId', 'is', null)
    .where('createdAt', '<', now - DRAFT_LIFETIME_MS)
    .execute()
}
