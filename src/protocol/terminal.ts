import type { Size, ViewerMessage } from './terminal-shapes.ts'

export type * from './terminal-shapes.ts'

/**
 * A viewer opens a WebSocket at `TERMINAL_PATH/SESSION?cols=C&rows=R`, with the subprotocols of the live socket.
 * It sends `ViewerMessage`s and gets `TerminalFrame`s, each as one JSON text.
 */
export const TERMINAL_PATH = '/api/terminal'

export const DEFAULT_SIZE: Size = { cols: 120, rows: 36 }
/** The size sent by a viewer that only watches, and so never resizes the terminal. */
export const NO_SIZE: Size = { cols: 0, rows: 0 }
export const SCROLLBACK_LINES = 1000

/**
 * Splits text into pieces that each fit a WebSocket message of 1 kB after JSON escaping. Surrogate pairs stay whole.
 */
export const inputMessages = (text: string): ViewerMessage[] =>
  (text.match(/[\s\S]{1,128}/gu) ?? []).map((data) => ({ type: 'input', data }))

const within = (value: unknown, least: number, most: number, usual: number) =>
  Math.min(most, Math.max(least, Math.floor(Number(value)) || usual))

/** A size that a terminal can have, from whatever a viewer gave. */
export const sizeOf = (cols: unknown, rows: unknown): Size => ({
  cols: within(cols, 10, 500, DEFAULT_SIZE.cols),
  rows: within(rows, 3, 200, DEFAULT_SIZE.rows),
})
