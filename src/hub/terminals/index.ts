import { randomUUID } from 'node:crypto'
import type { WebSocket } from 'ws'
import { HEARTBEAT_MS } from '../../protocol/live.ts'
import { toProblem } from '../../protocol/problem.ts'
import {
  sizeOf,
  type TerminalCalls,
  type TerminalCommands,
  type TerminalFrame,
  type ViewerMessage,
} from '../../protocol/terminal.ts'

/** The keeper sends a viewer little more than it has drawn, so only one that lies about that gets this far behind. */
const MAX_BACKLOG_BYTES = 32_000_000
const BAD_MESSAGE = 1008

function parseMessage(text: string): ViewerMessage | undefined {
  try {
    const { type, data, cols, rows, claim, length } = JSON.parse(text)
    if (type === 'input' && typeof data === 'string') return { type, data }
    if (type === 'resize') return { type, ...sizeOf(cols, rows), claim: claim === true }
    return type === 'drawn' && Number.isSafeInteger(length) && length >= 0 ? { type, length } : undefined
  } catch {
    return undefined
  }
}

function send(socket: WebSocket, frame: TerminalFrame) {
  if (socket.bufferedAmount > MAX_BACKLOG_BYTES) return socket.terminate()
  socket.send(JSON.stringify(frame))
  if (frame.type === 'ended') socket.close()
}

/** Joins viewers' sockets to the hosts of their terminals. It keeps nothing of what passes. */
export function createTerminalRelay() {
  const sockets = new Map<string, WebSocket>()

  const calls: TerminalCalls = {
    async showTerminal({ viewerId, frame }) {
      const socket = sockets.get(viewerId)
      if (socket) send(socket, frame)
    },
  }

  /** The socket must be that of a person who may type into this session. */
  function serve(socket: WebSocket, host: TerminalCommands, sessionId: string, query: URLSearchParams): void {
    const viewerId = randomUUID()
    const drop = () => socket.terminate()
    let answered = true
    sockets.set(viewerId, socket)
    host
      .openTerminal({ viewerId, sessionId, ...sizeOf(query.get('cols'), query.get('rows')) })
      .catch((error: unknown) => send(socket, { type: 'ended', problem: toProblem(error) }))

    const heartbeat = setInterval(() => {
      if (!answered) return drop()
      answered = false
      socket.ping()
      send(socket, { type: 'heartbeat' })
    }, HEARTBEAT_MS)
    socket.on('pong', () => (answered = true))
    socket.on('error', drop)
    socket.on('message', (text) => {
      const message = parseMessage(String(text))
      if (message) host.tellTerminal({ viewerId, message }).catch(drop)
      else socket.close(BAD_MESSAGE, 'Not a message of the terminal protocol.')
    })
    socket.on('close', () => {
      clearInterval(heartbeat)
      sockets.delete(viewerId)
      // A host that cannot be reached has lost its viewers anyway.
      host.closeTerminal({ viewerId }).catch(() => {})
    })
  }

  return { calls, serve }
}
