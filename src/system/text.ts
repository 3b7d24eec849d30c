import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { ProblemError } from '../protocol/problem.ts'

const decode = (bytes: Uint8Array, fatal: boolean) =>
  new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal }).decode(bytes)

/** A person's file or input: UTF-8, or UTF-16 with a byte order mark. `source` names it in the error. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    const text = decode(bytes, true)
    // Binary data, and UTF-16 that lacks its mark, can be valid UTF-8.
    if (!text.includes('\0')) return text
  } catch {}
  throw new ProblemError('notText', { source })
}

/** For text that is only shown or searched, where a byte that makes no sense may become a replacement character. */
export const previewText = (bytes: Uint8Array): string => decode(bytes, false)
