import type { ChildProcess } from 'node:child_process'
import type { Socket } from 'node:net'
import { tail } from '../protocol/ends.ts'
import type { ChildExit, JournalFact, KeeperFrame, Write } from '../protocol/keeper.ts'
import type { Size, ViewerMessage } from '../protocol/terminal.ts'
import type { Relay } from './relay.ts'

export const STDERR_TAIL_LENGTH = 4000

export interface Keeper {
  /** Not to be called before the child's start has resolved, since `start` is the journal's first entry. */
  record(...facts: JournalFact[]): void
  tellHosts(frame: KeeperFrame): void
}

/** The process that a keeper supervises: a program on pipes, or one on a PTY. */
export interface Child {
  pids: number[]
  relay: Relay
  exited: Promise<ChildExit['status']>
  /** Its last output has been read. */
  closed: Promise<unknown>
  /** What it last printed for people, which may say why it ended. */
  lastWords(): string
  write(frame: Write): void
  /** Asks it to end, if SIGTERM does not. */
  hangUp?(): void
  /** Resolves when no viewer has typed for a moment. */
  untilQuiet?(): Promise<void>
  /** Makes a connection a viewer, and returns what takes its messages. */
  view?(socket: Socket, size: Size): (message: ViewerMessage) => void
}

/** How a process ends, and the end of its error output. */
export function observe(child: ChildProcess): Pick<Child, 'pids' | 'exited' | 'closed' | 'lastWords'> {
  let stderr = ''
  child.stderr?.setEncoding('utf8').on('data', (piece: string) => {
    stderr = tail(stderr + piece, STDERR_TAIL_LENGTH)
  })
  return {
    pids: child.pid ? [child.pid] : [],
    exited: new Promise((resolve) => {
      child.on('error', (error) => resolve(error.message))
      child.on('exit', (code, signal) => resolve(code ?? signal ?? 'unknown'))
    }),
    closed: new Promise((resolve) => child.on('close', resolve)),
    lastWords: () => stderr,
  }
}
