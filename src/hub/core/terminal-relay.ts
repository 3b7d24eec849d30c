import { randomUUID } from 'node:crypto'
import type { WebSocket } from 'ws'
import { toProblem } from '../../protocol/problem.ts'
import {
  NO_SIZE,
  sizeOf,
  type TerminalCalls,
  type TerminalCommands,
  type TerminalFrame,
  type ViewerMessage,
} from '../../protocol/terminal.ts'
import { BAD_MESSAGE, keepAlive } from './keep-alive.ts'
import { createRates } from './rates.ts'

/**
 * The keeper sends a viewer only a little more than it has acknowledged, so only one that sends false acknowledgements
 * gets this far behind.
 */
const MAX_BACKLOG_BYTES = 32_000_000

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
  const sockets = new Map<string, { socket: WebSocket; host: TerminalCommands; unanswered: number }>()
  const rates = createRates(Date.now)

  const calls: TerminalCalls = {
    async showTerminal({ viewerId, frame }) {
      const viewer = sockets.get(viewerId)
      if (!viewer) return
      viewer.unanswered++
      send(viewer.socket, frame)
    },
  }

  /** The socket must be that of a person who may view this session. Unless they may type, they only watch. */
  function serve(
    socket: WebSocket,
    host: TerminalCommands,
    { sessionId, types }: { sessionId: string; types: boolean },
    query: URLSearchParams,
  ): void {
    const viewerId = randomUUID()
    const drop = () => socket.terminate()
    const refuse = (error: unknown) => send(socket, { type: 'ended', problem: toProblem(error) })
    const viewer = { socket, host, unanswered: 0 }
    sockets.set(viewerId, viewer)
    host
      .openTerminal({ viewerId, sessionId, ...(types ? sizeOf(query.get('cols'), query.get('rows')) : NO_SIZE) })
      .catch(refuse)

    keepAlive(socket, () => send(socket, { type: 'heartbeat' }))
    socket.on('message', (text) => {
      const message = parseMessage(String(text))
      if (socket.readyState !== socket.OPEN) return
      if (!message) return socket.close(BAD_MESSAGE, 'Not a message of the terminal protocol.')
      try {
        // Acknowledgements do not count towards the rate limit, since the program's output decides how many there are.
        if (message.type === 'drawn' && viewer.unanswered > 0) viewer.unanswered--
        else rates.count('terminalFrames', viewerId)
      } catch (error) {
        return refuse(error)
      }
      if (types || message.type === 'drawn') host.tellTerminal({ viewerId, message }).catch(drop)
    })
    socket.on('close', () => {
      sockets.delete(viewerId)
      // A host that cannot be reached has lost its viewers anyway.
      host.closeTerminal({ viewerId }).catch(() => {})
    })
  }

  function dropViewersOf(gone: TerminalCommands): void {
    for (const { socket, host } of sockets.values()) if (host === gone) socket.terminate()
  }

  return { calls, serve, dropViewersOf }
}
