/** A link in a session's folder, whose target says why its keeper crashed. Unlike a file, it fits on a full disk. */
export const CRASH_NOTE = 'crash'

/** By number, since Node has no name for EDQUOT, which is 122 on Linux and 69 on macOS. */
const QUOTA = 'Disk quota exceeded'
const SYSTEM_WORDS: Record<number, string> = { 28: 'No space left on device', 69: QUOTA, 122: QUOTA }

const WORDS = [
  /no space left on device|dis[ck] quota exceeded/,
  // SQLite
  /database or disk is full/,
  // Git, which often keeps the system's reason to itself.
  /out of diskspace|unable to write (file [^:]*|new.index file|index\.?)$|couldn't (write|close) '[^']*\.lock'$/,
]

/** An error's own words, and the system's where Node or SQLite leaves those out. */
export function wordsOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { message, errno = 0, systemErrno }: Error & { errno?: number; systemErrno?: number } = error
  // Node also says ENOSPC when it runs out of file watchers.
  const system = !message.startsWith('ENOSPC') && SYSTEM_WORDS[systemErrno ?? -errno]
  return system ? `${system} (${message})` : message
}

/** What git quotes from a remote is about the remote's disk. */
export const tellsOfFullDisk = (words: string): boolean =>
  words
    .toLowerCase()
    .split('\n')
    .some((line) => !line.startsWith('remote:') && WORDS.some((pattern) => pattern.test(line)))
