import type { Terminal } from '@xterm/xterm'
import { HEARTBEAT_MS } from '../../protocol/live.ts'
import type { Problem } from '../../protocol/problem.ts'
import { type Size, TERMINAL_PATH, type TerminalFrame, type ViewerMessage } from '../../protocol/terminal.ts'

const LONGEST_PAUSE_MS = 3000
const WATCH_MS = 2000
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
  let socket: WebSocket
  let pause: number | undefined
  let [failures, heardAt] = [0, 0]

  /** What is typed with no connection is dropped: later, it could land on a dialog that nobody has seen. */
  const tell = (message: ViewerMessage, to = socket) =>
    to.readyState === WebSocket.OPEN && to.send(JSON.stringify(message))

  /** Writes are queued, and a new size must wait its turn among them. */
  const resize = ({ cols, rows }: Size, first = '') => terminal.write(first, () => terminal.resize(cols, rows))

  function onFrame(frame: TerminalFrame, from: WebSocket) {
    if (frame.type === 'ended') {
      close()
      onStatus(frame)
    }
    if (frame.type === 'size') resize(frame)
    if (frame.type === 'snapshot') {
      failures = 0
      resize(frame, RESET)
      onStatus({ type: 'live' })
    }
    if ('data' in frame) terminal.write(frame.data, () => tell({ type: 'drawn', length: frame.data.length }, from))
  }

  function connect() {
    const { cols, rows } = room()
    const path = `${TERMINAL_PATH}/${encodeURIComponent(sessionId)}?cols=${cols}&rows=${rows}`
    const own = new WebSocket(location.origin.replace('http', 'ws') + path, ['thorp', `bearer.${token}`])
    socket = own
    heardAt = Date.now()
    own.onopen = () => tell({ type: 'resize', ...room() })
    own.onclose = reconnect
    own.onmessage = ({ data }) => {
      heardAt = Date.now()
      onFrame(JSON.parse(data), own)
    }
  }

  function drop() {
    clearTimeout(pause)
    socket.onclose = socket.onmessage = null
    socket.close()
  }

  function reconnect() {
    drop()
    heardAt = Date.now()
    pause = window.setTimeout(connect, Math.min(100 * 2 ** failures++, LONGEST_PAUSE_MS))
    onStatus({ type: 'reconnecting' })
  }

  function close() {
    clearInterval(watchdog)
    drop()
  }

  const watchdog = setInterval(() => Date.now() - heardAt > 2 * HEARTBEAT_MS && reconnect(), WATCH_MS)
  onStatus({ type: 'connecting' })
  connect()
  return { tell: (message: ViewerMessage) => tell(message), close }
}
