import type { WebSocket } from 'ws'
import { HEARTBEAT_MS } from '../../protocol/live.ts'

/** The code with which a socket is closed for breaking its protocol. */
export const BAD_MESSAGE = 1008

/** Ends a socket that has failed, or that has not answered the last ping by the next. */
export function keepAlive(socket: WebSocket, onBeat?: () => void): void {
  let answered = true
  const heartbeat = setInterval(() => {
    if (!answered) return socket.terminate()
    answered = false
    socket.ping()
    onBeat?.()
  }, HEARTBEAT_MS)
  socket.on('pong', () => (answered = true))
  socket.on('error', () => socket.terminate())
  socket.on('close', () => clearInterval(heartbeat))
}
