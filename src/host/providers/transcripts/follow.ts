import { statSync } from 'node:fs'
import { watchPath } from '../../os/watch.ts'
import { coalesced } from '../../timing/coalesced.ts'
import { emptyDigest, takeRow } from './digest.ts'
import { linesBefore, linesFrom } from './lines.ts'
import { type Records, readRow } from './records.ts'

/** Reading starts at the beginning of the transcript's last turn, but at least and at most this far from its end. */
const MIN_TAIL_BYTES = 256_000
const MAX_TAIL_BYTES = 16_000_000

interface Followed {
  records: Records
  path: string
  cwd: string
  /** When its process opened it. */
  since: number
}

/** Keeps a digest of a transcript up to date. The file need not exist yet. */
export function followTranscript({ records, path, cwd, since }: Followed, onChange: () => void) {
  let digest = emptyDigest()
  let offset: number | undefined
  let closed = false

  async function tailStart(size: number): Promise<number> {
    let turnFound = false
    for await (const line of size > MIN_TAIL_BYTES ? linesBefore(path) : []) {
      turnFound ||= readRow(records, line, cwd).turn === 'started'
      if (size - line.start > (turnFound ? MIN_TAIL_BYTES : MAX_TAIL_BYTES)) return line.start
    }
    return 0
  }

  /** Resolves once all that was written before the call is in the digest. */
  const catchUp = coalesced(async () => {
    const size = statSync(path, { throwIfNoEntry: false })?.size
    if (size === undefined || size === offset) return
    // A new digest is shown only when it is whole, or old turns would pass for the present.
    const rewritten = offset === undefined || size < offset
    const target = rewritten ? emptyDigest() : digest
    let next = rewritten ? await tailStart(size) : (offset ?? 0)
    for await (const line of linesFrom(path, next)) {
      takeRow(target, readRow(records, line, cwd), since)
      next = line.end
    }
    ;[digest, offset] = [target, next]
    if (!closed) onChange()
  })

  const unwatch = watchPath(path, catchUp)
  return {
    path,
    catchUp,
    digest: () => digest,
    exists: () => offset !== undefined,
    close() {
      closed = true
      unwatch()
    },
  }
}

export type Follower = ReturnType<typeof followTranscript>
