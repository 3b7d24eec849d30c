import { limits } from '../../protocol/limits.ts'
import { normalName } from '../../protocol/text.ts'
import { folderName } from '../folders/folder-summary.tsx'

/** A valid channel name from a folder's. */
export function channelNameFor(path: string) {
  const words = normalName(folderName(path)).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._]*/gu)
  return (
    words
      ?.join('-')
      .slice(0, limits.channelNameLength)
      .replace(/\p{Cs}$/u, '') ?? 'general'
  )
}
