// What a host and a keeper share. Everything is one JSON value per line.

/** A keeper outlives upgrades, so a host checks this before it trusts a journal or a socket. */
export const KEEPER_VERSION = 1

/** The files in a session's folder, which is the keeper's working folder. */
export const keeperFiles = { journal: 'journal.jsonl', socket: 'keeper.sock' } as const

/** The variable by which a keeper knows its child's descendants, even those that have detached. */
export const KEEPER_MARK = 'THORP_KEEPER'

/** Given on the keeper's standard input. It closes its standard output once its socket is ready. */
export interface ChildSpec {
  command: string
  args: string[]
  cwd: string
  /** Includes KEEPER_MARK, with a value that no other session has. */
  env: Record<string, string>
}

export interface ProcessId {
  pid: number
  /** When it started, in the system's own terms: a pid alone may have been reused. */
  start: string
}

export interface ChildExit {
  type: 'exit'
  /** `own`: by itself. `stopped`: on the host's word. `lost`: because the keeper was ended. */
  cause: 'own' | 'stopped' | 'lost'
  /** The exit code, the signal, or why it could not start. */
  status: number | string
  stderr: string
}

export type JournalFact =
  | { type: 'start'; version: number; port: number; mark: string; processes: ProcessId[] }
  | { type: 'line'; line: string }
  /** Only the key: the line may hold a secret. */
  | { type: 'wrote'; key: string }
  | { type: 'note'; key: string; note: unknown }
  | ChildExit

/** `start` is the first entry, and `exit` the last unless the keeper was killed. */
export type JournalEntry = JournalFact & { at: number }

/** An HTTP call to the keeper's loopback address. The id is the same each time it is delivered. */
export interface RelayedCall {
  type: 'call'
  id: number
  method: string
  path: string
  headers: Record<string, string>
  body: string
}

export interface RelayedReply {
  type: 'reply'
  id: number
  status: number
  headers: Record<string, string>
  body: string
}

/** A frame with a key takes effect once, however often it is sent. */
export type KeyedFrame = { type: 'write'; key: string; line: string } | { type: 'note'; key: string; note: unknown }

export type HostFrame = KeyedFrame | RelayedReply | { type: 'stop' }

/** `grew` says that the journal has new entries. The host reads them from the file, at its own pace. */
export type KeeperFrame = { type: 'grew' } | RelayedCall

/**
 * Returns a function that takes the next piece of a text and gives the lines that it completes.
 * Only a line feed ends a line, since JSON may hold a raw U+2028. A line longer than `max` is dropped whole.
 */
export function lineSplitter(max = Number.POSITIVE_INFINITY): (piece: string) => string[] {
  let partial: string | null = ''
  return (piece) => {
    const lines: string[] = []
    for (const [index, part] of piece.split('\n').entries()) {
      if (index > 0) {
        if (partial) lines.push(partial)
        partial = ''
      }
      partial = partial === null || partial.length + part.length > max ? null : partial + part
    }
    return lines
  }
}
