import { symlinkSync } from 'node:fs'
import { CRASH_NOTE, wordsOf } from '../protocol/full-disk.ts'

/** A longer target would need a block of its own. */
const INLINE_LENGTH = 59

/** For a crash that the journal cannot take. */
export function noteCrashes(): void {
  process.once('uncaughtExceptionMonitor', (error) => {
    try {
      symlinkSync(wordsOf(error).slice(0, INLINE_LENGTH), CRASH_NOTE)
    } catch {
      // The keeper still has its child to end.
    }
  })
}
