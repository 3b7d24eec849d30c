import type { Terminal } from '@xterm/xterm'
import type { Problem } from '../../protocol/problem.ts'
import { type Size, TERMINAL_PATH, type TerminalFrame, type ViewerMessage } from '../../protocol/terminal.ts'
import { keepSocket } from '../state/socket.ts'

const RESET = '\x1bc'

export type Status = { type: 'connecting' | 'live' | 'reconnecting' } | { type: 'ended'; problem?: Problem }

interface Options {
  sessionId: string
  token: string
  terminal: Terminal
  /** The size that the terminal could have here. */
  room(): Size
  onStatus(status: Status): void
}

/** Keeps a terminal showing a session, across lost connections, until the session ends. */
export function connectTerminal({ sessionId, token, terminal, room, onStatus }: Options) {
  /** What is typed with no connection is dropped: later, it could land on a dialog that nobody has seen. */
  const tell = (message: ViewerMessage, to?: WebSocket): void => socket.send(message, to)

  /** Writes are queued, and a new size must wait its turn among them. */
  const resize = ({ cols, rows }: Size, first = '') => terminal.write(first, () => terminal.resize(cols, rows))

  function onFrame(frame: TerminalFrame, from: WebSocket) {
    if (frame.type === 'ended') {
      socket.close()
      onStatus(frame)
    }
    if (frame.type === 'size') resize(frame)
    if (frame.type === 'snapshot') {
      resize(frame, RESET)
      onStatus({ type: 'live' })
    }
    if ('data' in frame) terminal.write(frame.data, () => tell({ type: 'drawn', length: frame.data.length }, from))
  }

  function path() {
    const { cols, rows } = room()
    return `${TERMINAL_PATH}/${encodeURIComponent(sessionId)}?cols=${cols}&rows=${rows}`
  }

  onStatus({ type: 'connecting' })
  const socket = keepSocket({
    token,
    path,
    onOpen: () => tell({ type: 'resize', ...room() }),
    onFrame,
    onDown: () => onStatus({ type: 'reconnecting' }),
  })
  return { tell, close: socket.close }
}
