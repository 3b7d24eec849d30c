import { MARK, resultOf } from '../../protocol/client.ts'
import type { Attachment } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { fetchFromHub, requireHub } from './reach.ts'

const CACHE_BYTES = 64_000_000

export type Files = ReturnType<typeof createFiles>

/** Uploads and downloads. A plain link would carry no token, so files reach the page as blobs. */
export function createFiles(authorization: () => string) {
  /** Least recently used first. */
  const cache = new Map<string, { size: number; blob: Promise<Blob> }>()

  async function download(id: string) {
    const headers = { authorization: authorization() }
    const { ok, body } = await fetchFromHub(`/api/files/${id}`, { headers }, (response) => response.blob())
    if (!ok) resultOf({ ok, body: await body.text() })
    return body
  }

  return {
    read({ id, size }: Pick<Attachment, 'id' | 'size'>) {
      const entry = cache.get(id) ?? { size, blob: download(id) }
      entry.blob.catch(() => cache.delete(id))
      cache.delete(id)
      cache.set(id, entry)
      let bytes = 0
      for (const [id, { size }] of [...cache].reverse()) {
        bytes += size
        if (bytes > CACHE_BYTES) cache.delete(id)
      }
      return entry.blob
    },

    /** `fetch` cannot report an upload's progress. */
    async upload(channel: string, file: File, signal: AbortSignal, onProgress: (share: number) => void) {
      const request = new XMLHttpRequest()
      request.open('POST', `/api/files?${new URLSearchParams({ channel, name: file.name })}`)
      request.setRequestHeader('authorization', authorization())
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total)
      signal.onabort = () => request.abort()
      await new Promise((resolve) => {
        request.onloadend = resolve
        request.send(file)
      })
      if (request.status === 0) throw new ProblemError('fileFailed', { path: file.name })
      requireHub(request.status, request.getResponseHeader(MARK))
      return resultOf({ ok: request.status === 200, body: request.responseText }) as Attachment
    },
  }
}
