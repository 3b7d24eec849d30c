/** A link in a session's folder, whose target says why its keeper crashed. Unlike a file, it fits on a full disk. */
export const CRASH_NOTE = 'crash'

/** On Linux and on macOS. Node has no name for it. */
const EDQUOT = [-122, -69]

const WORDS = [
  /no space left on device|dis[ck] quota exceeded/,
  // SQLite
  /database or disk is full/,
  // Git, which often keeps the system's reason to itself.
  /out of diskspace|unable to write (file [^:]*|new.index file|index\.?)$|couldn't write '[^']*\.lock'$/,
]

/** An error's own words, and the system's where Node leaves those out. */
export function wordsOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  return 'errno' in error && EDQUOT.includes(Number(error.errno))
    ? `Disk quota exceeded (${error.message})`
    : error.message
}

/** What git quotes from a remote is about the remote's disk. */
export const tellsOfFullDisk = (words: string): boolean =>
  words
    .toLowerCase()
    .split('\n')
    .some((line) => !line.startsWith('remote:') && WORDS.some((pattern) => pattern.test(line)))
