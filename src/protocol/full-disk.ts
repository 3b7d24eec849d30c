/**
 * A symbolic link in a session's folder, whose target is the reason why its keeper crashed. Unlike a file, it can be
 * written on a full disk.
 */
export const CRASH_NOTE = 'crash'

/** By number, since Node has no name for EDQUOT, which is 122 on Linux and 69 on macOS. */
const QUOTA = 'Disk quota exceeded'
const SYSTEM_WORDS: Record<number, string> = { 28: 'No space left on device', 69: QUOTA, 122: QUOTA }

const WORDS = [
  /no space left on device|dis[ck] quota exceeded/,
  // SQLite
  /database or disk is full/,
  // Git's own messages, which often leave out the system's reason.
  /out of diskspace|unable to write (file [^:]*|new.index file|index\.?)$|couldn't (write|close) '[^']*\.lock'$/,
]

/** An error's message, plus the system's description where Node or SQLite leaves that out. */
export function wordsOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { message, errno = 0, systemErrno }: Error & { errno?: number; systemErrno?: number } = error
  // Node also says ENOSPC when it runs out of file watchers.
  const system = !message.startsWith('ENOSPC') && SYSTEM_WORDS[systemErrno ?? -errno]
  return system ? `${system} (${message})` : message
}

/** Ignores lines that git quotes from a remote, since those are about the remote's disk. */
export const tellsOfFullDisk = (words: string): boolean =>
  words
    .toLowerCase()
    .split('\n')
    .some((line) => !line.startsWith('remote:') && WORDS.some((pattern) => pattern.test(line)))
