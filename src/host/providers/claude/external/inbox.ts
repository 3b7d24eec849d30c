import { connect } from 'node:net'
import { finished } from 'node:stream/promises'
import { ProblemError } from '../../../../protocol/problem.ts'
import { product } from '../product.ts'
import type { RegistryEntry } from './registry.ts'

const TIMEOUT_MS = 10_000

/** Writes a message to a session's inbox. Nothing comes back; a session with another id drops it. */
export async function writeToInbox(entry: RegistryEntry, messageId: string, content: string): Promise<void> {
  const frame = { type: 'user', msg_id: messageId, session_id: entry.sessionId, message: { role: 'user', content } }
  const socket = connect({ path: entry.messagingSocketPath }).end(`${JSON.stringify(frame)}\n`)
  try {
    await finished(socket, { readable: false, signal: AbortSignal.timeout(TIMEOUT_MS) })
  } catch (error) {
    socket.destroy()
    throw new ProblemError('externalRefused', { name: product.name }, (error as Error).message)
  }
  // Claude Code asks the system who is at the other end, so it is left to close the connection.
  socket
    .setTimeout(TIMEOUT_MS, () => socket.destroy())
    .resume()
    .unref()
}
