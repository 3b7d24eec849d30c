import { createReadStream } from 'node:fs'
import { readlink } from 'node:fs/promises'
import { join } from 'node:path'
import { StringDecoder } from 'node:string_decoder'
import { CRASH_NOTE } from '../../protocol/full-disk.ts'
import { type JournalEntry, keeperFiles, lineSplitter } from '../../protocol/keeper.ts'

/**
 * Follows a session's journal from its start, holding one entry at a time. Returns the function that reads on to
 * the present end. Once `isAbandoned` says that the keeper is gone, a journal with no exit is given one.
 */
export function followJournal(
  dir: string,
  isAbandoned: () => boolean,
  onEntry: (entry: JournalEntry) => void | Promise<void>,
): () => Promise<void> {
  const decoder = new StringDecoder('utf8')
  const split = lineSplitter()
  let offset = 0
  let ended = false
  let latest: Promise<void> = Promise.resolve()
  let queued = false

  async function deliver(entry: JournalEntry) {
    ended = entry.type === 'exit'
    await onEntry(entry)
  }

  async function read() {
    queued = false
    if (ended) return
    const abandoned = isAbandoned()
    try {
      for await (const chunk of createReadStream(join(dir, keeperFiles.journal), { start: offset })) {
        offset += chunk.length
        for (const line of split(decoder.write(chunk))) await deliver(JSON.parse(line))
      }
    } catch (error) {
      // A power cut can leave a line that is not JSON, and nothing after it can be trusted.
      if (!(error instanceof SyntaxError) && (error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
    }
    if (!abandoned || ended) return
    const stderr = await readlink(join(dir, CRASH_NOTE)).catch(() => '')
    await deliver({ type: 'exit', at: Date.now(), cause: 'lost', status: '', stderr })
  }

  return () => {
    if (!queued) latest = latest.then(read, read)
    queued = true
    return latest
  }
}
