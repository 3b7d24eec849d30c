import { symlinkSync } from 'node:fs'
import { CRASH_NOTE, wordsOf } from '../protocol/full-disk.ts'

/** A longer link target would need a disk block, instead of fitting in the inode. */
const INLINE_LENGTH = 59

/** For a crash that the journal cannot take. */
export function noteCrashes(): void {
  process.once('uncaughtExceptionMonitor', (error) => {
    try {
      symlinkSync(wordsOf(error).slice(0, INLINE_LENGTH), CRASH_NOTE)
    } catch {
      // The keeper must still go on to end its child.
    }
  })
}
