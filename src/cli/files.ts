import { readFile, stat, writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { resultOf } from '../protocol/client.ts'
import { limits } from '../protocol/limits.ts'
import type { Attachment } from '../protocol/model.ts'
import { ProblemError } from '../protocol/problem.ts'
import { read, send, type Target } from './connect.ts'

const failedAt = (path: string) => (error: Error) =>
  Promise.reject(new ProblemError('fileFailed', { path }, error.message))

/** Uploads a file for a message to come, and gives its id. */
export async function upload(hub: Target, channel: string, path: string): Promise<string> {
  const { size } = await stat(path).catch(failedAt(path))
  if (size > limits.attachmentBytes)
    throw new ProblemError('tooLarge', { limit: `${limits.attachmentBytes / 1e6} MB` }, path)
  const query = new URLSearchParams({ channel, name: basename(path) })
  const response = await send(hub, `/api/files?${query}`, await readFile(path).catch(failedAt(path)))
  return (resultOf(await read(hub, response)) as Attachment).id
}

export async function download(hub: Target, id: string, path: string): Promise<void> {
  const response = await send(hub, `/api/files/${encodeURIComponent(id)}`)
  if (response.statusCode !== 200) resultOf(await read(hub, response))
  await writeFile(path, response, { flag: 'wx' }).catch(failedAt(path))
}
