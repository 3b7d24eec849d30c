import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import { limits } from '../../protocol/limits.ts'
import type { Attachment } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { channelFor } from '../records/channels.ts'
import { describeFile, dropAbandonedFiles, getFile, readPiece } from '../records/files.ts'
import { newId } from '../store/store.ts'
import { bytesOf } from './body.ts'

const FILE_PATH = /^\/api\/files(?:\/(\w+))?(?:\?(.*))?$/

async function* piecesOf(request: IncomingMessage): AsyncIterable<Buffer> {
  let held: Buffer[] = []
  let heldBytes = 0
  for await (const chunk of bytesOf(request, limits.attachmentBytes)) {
    held.push(chunk)
    heldBytes += chunk.length
    if (heldBytes < limits.pieceBytes) continue
    yield Buffer.concat(held)
    held = []
    heldBytes = 0
  }
  if (heldBytes > 0) yield Buffer.concat(held)
}

async function upload({ store, rates }: Hub, me: PersonPrincipal, query: URLSearchParams, request: IncomingMessage) {
  const channel = await channelFor(store.db, me, 'post', query.get('channel') ?? '')
  rates.count('uploads', me.id)
  const file: Attachment = { id: newId('file'), ...describeFile(query.get('name') ?? ''), size: 0 }
  await store.write(dropAbandonedFiles)
  await store.write(({ db, now }) =>
    db
      .insertInto('files')
      .values({ ...file, size: null, channelId: channel.id, ownerId: me.id, createdAt: now })
      .execute(),
  )
  try {
    let position = 0
    for await (const bytes of piecesOf(request)) {
      await store.write(({ db }) => db.insertInto('pieces').values({ fileId: file.id, position, bytes }).execute())
      position++
      file.size += bytes.length
    }
    await store.write(({ db }) => db.updateTable('files').set({ size: file.size }).where('id', '=', file.id).execute())
    return file
  } catch (error) {
    await store.write(({ db }) => db.deleteFrom('files').where('id', '=', file.id).execute())
    throw error
  }
}

async function download({ store: { db } }: Hub, me: PersonPrincipal, id: string, response: ServerResponse) {
  const { channelId, ownerId, messageId, type, size } = await getFile(db, id)
  await channelFor(db, me, 'read', channelId)
  if (!messageId) authorize(me, { to: 'control', ownerId })
  response.writeHead(200, { 'content-type': type, 'content-length': size, 'content-disposition': 'attachment' })
  await pipeline(async function* () {
    for (let position = 0; ; position++) {
      const piece = await readPiece(db, id, position)
      if (!piece) return
      yield piece
    }
  }, response)
}

export const isFileRequest = ({ url = '' }: IncomingMessage): boolean => FILE_PATH.test(url)

/** Uploads and downloads are streams of bytes, so they stand beside the JSON API. */
export async function serveFile(hub: Hub, me: PersonPrincipal, request: IncomingMessage, response: ServerResponse) {
  const [, id, query] = FILE_PATH.exec(request.url ?? '') ?? []
  if (request.method === 'GET' && id) return download(hub, me, id, response)
  if (request.method !== 'POST' || id) throw new ProblemError('noSuchCall')
  const file = await upload(hub, me, new URLSearchParams(query), request)
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(file))
}
