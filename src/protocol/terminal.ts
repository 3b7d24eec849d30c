import type { Problem } from './problem.ts'

/**
 * A viewer opens a WebSocket at `TERMINAL_PATH/SESSION?cols=C&rows=R`, with the subprotocols of the live socket.
 * It sends `ViewerMessage`s and gets `TerminalFrame`s, each as one JSON text.
 */
export const TERMINAL_PATH = '/api/terminal'

export interface Size {
  cols: number
  rows: number
}

export const DEFAULT_SIZE: Size = { cols: 120, rows: 36 }
/** That of a viewer who only watches, and so takes the terminal as it is. */
export const NO_SIZE: Size = { cols: 0, rows: 0 }
export const SCROLLBACK_LINES = 1000

export type ViewerMessage =
  /** Typing also makes this the active viewer, whose size the terminal takes. */
  | { type: 'input'; data: string }
  /** The room that the viewer has. With `claim`, it becomes the active one. */
  | ({ type: 'resize'; claim?: boolean } & Size)
  /** It has drawn this much more `data`, in UTF-16 units. One that falls behind gets nothing, and later a snapshot. */
  | { type: 'drawn'; length: number }

/** The keeper answers the program's queries and leaves them out of `data`, so a viewer has nothing to answer. */
export type TerminalFrame =
  /** Rebuilds screen and modes on a terminal that has been reset. Comes first, and again after falling behind. */
  | ({ type: 'snapshot'; data: string } & Size)
  | { type: 'output'; data: string }
  | ({ type: 'size' } & Size)
  /** Sent by the hub every HEARTBEAT_MS. */
  | { type: 'heartbeat' }
  /** The last frame: the session has ended, or with a problem, cannot be shown. Without it, a viewer reconnects. */
  | { type: 'ended'; problem?: Problem }

/** Hub to host. The commands of one viewer take effect in the order given. */
export interface TerminalCommands {
  openTerminal(command: { viewerId: string; sessionId: string } & Size): Promise<void>
  tellTerminal(command: { viewerId: string; message: ViewerMessage }): Promise<void>
  closeTerminal(command: { viewerId: string }): Promise<void>
}

/** Host to hub, in order. */
export interface TerminalCalls {
  showTerminal(call: { viewerId: string; frame: TerminalFrame }): Promise<void>
}

/** Text in pieces that each fit a WebSocket message of 1 kB, whatever JSON makes of them. No pair is split. */
export const inputMessages = (text: string): ViewerMessage[] =>
  (text.match(/[\s\S]{1,128}/gu) ?? []).map((data) => ({ type: 'input', data }))

const within = (value: unknown, least: number, most: number, usual: number) =>
  Math.min(most, Math.max(least, Math.floor(Number(value)) || usual))

/** A size that a terminal can have, from whatever a viewer gave. */
export const sizeOf = (cols: unknown, rows: unknown): Size => ({
  cols: within(cols, 10, 500, DEFAULT_SIZE.cols),
  rows: within(rows, 3, 200, DEFAULT_SIZE.rows),
})
