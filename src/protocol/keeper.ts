// What a host and a keeper share. Everything is one JSON value per line.
import type { Size } from './terminal.ts'

/** A keeper outlives upgrades, so a host checks this before it trusts a journal or a socket. */
export const KEEPER_VERSION = 1

/** The files in a session's folder, which is the keeper's working folder. */
export const keeperFiles = { journal: 'journal.jsonl', socket: 'keeper.sock', mark: 'mark' } as const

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

/** In a terminal's `files`, this stands for the port of the keeper's loopback address. */
export const PORT_PLACEHOLDER = '{{port}}'

/**
 * A terminal's keeper journals the hook calls that carry its token, so that none is missed while the host is down. It
 * answers a call to `tell` at once, and keeps a call to `ask` open until the host answers.
 */
export const hookPaths = { tell: '/tell', ask: '/ask' } as const

/** The strings in a call to `tell` are journalled up to this length. */
export const TOLD_LENGTH = 2000

/** For the keeper of a terminal, whose child runs on a PTY. */
export interface TerminalSpec extends ChildSpec {
  token: string
  /** Written into the session's folder before the child starts. */
  files: Record<string, string>
  /** The same command with these arguments is started first. Lines are exchanged with it over its WebSocket. */
  server?: { args: string[]; socket: string }
  /** The child ignores SIGTERM, as an interactive shell does, and ends on SIGHUP. */
  endsOnHangUp?: boolean
}

export interface ProcessId {
  pid: number
  /** When it started, in the system's own terms: a pid alone may have been reused. */
  start: string
}

export interface ChildExit {
  type: 'exit'
  /** `own`: it ended by itself. `stopped`: the host asked for it. `lost`: its keeper was killed. */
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
  /** A terminal's first output. */
  | { type: 'drew' }
  /** With `call`, the hook's request stays open until the host sends a write addressed to that number. */
  | { type: 'hook'; body: string; call?: number }
  | { type: 'hook-ended'; call: number; answered: boolean }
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

export interface Write {
  type: 'write'
  key: string
  line: string
  /** For a terminal: type it, or answer a held hook with it. */
  to?: 'keyboard' | number
  /** Waits until no viewer is typing, and is then dropped unless the journal still has this many entries. */
  ifEntries?: number
}

/** A frame with a key takes effect once, however often it is sent. */
export type KeyedFrame = Write | { type: 'note'; key: string; note: unknown }

/** After `view`, a connection is a viewer's: it sends `ViewerMessage`s and gets `TerminalFrame`s. */
export type HostFrame = KeyedFrame | RelayedReply | { type: 'stop' } | ({ type: 'view' } & Size)

/** `grew` says that the journal has new entries. The host reads them from the file, at its own pace. */
export type KeeperFrame = { type: 'grew' } | RelayedCall

/** Parses a line from a keeper's socket. The reader must ignore a frame whose type it does not know. */
export function frameOf<Frame>(line: string): Frame | undefined {
  try {
    const frame = JSON.parse(line)
    return typeof frame.type === 'string' ? frame : undefined
  } catch {
    return undefined
  }
}

const STUMP_LENGTH = 200

/**
 * Returns a function that takes the next chunk of a text and returns the lines that it completes. Only a line feed ends
 * a line, since JSON may hold a raw U+2028. A line longer than `max` is truncated, and so is no longer valid JSON.
 */
export function lineSplitter(max = Number.POSITIVE_INFINITY): (piece: string) => string[] {
  let partial = ''
  let head = ''
  let length = 0
  return (piece) => {
    const lines: string[] = []
    for (const [index, part] of piece.split('\n').entries()) {
      if (index > 0) {
        if (length > 0) lines.push(partial)
        ;[partial, head, length] = ['', '', 0]
      }
      head += part.slice(0, STUMP_LENGTH - head.length)
      length += part.length
      partial = length > max ? `${head}…` : partial + part
    }
    return lines
  }
}
