import type { WebSocket } from 'ws'
import { HEARTBEAT_MS, type LiveFrame } from '../../protocol/live.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../hub.ts'
import type { Commit } from '../live/feed.ts'
import { takeSnapshot } from '../live/snapshot.ts'

/** A client that falls this far behind is cut off; it reconnects and resumes. */
const MAX_BACKLOG_BYTES = 16_000_000

/** Sends one client a snapshot, or what it missed, and then every change. */
export async function serveLive(hub: Hub, socket: WebSocket, me: PersonPrincipal, query: URLSearchParams) {
  const { feed } = hub
  let seq = feed.seq()
  let answered = true

  function send(frame: LiveFrame) {
    seq = frame.seq
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate()
    else socket.send(JSON.stringify(frame))
  }
  const sendCommit = (commit: Commit) => send({ type: 'changes', ...commit })

  const missed = query.get('epoch') === feed.epoch ? feed.since(Number(query.get('after'))) : undefined
  // Commits wait here while the snapshot is read. Those that it already holds do no harm.
  let waiting: Commit[] | undefined = missed ? [...missed, { seq, changes: [] }] : []
  const unsubscribe = feed.subscribe((commit) => (waiting ? waiting.push(commit) : sendCommit(commit)))

  const heartbeat = setInterval(() => {
    if (!answered) return socket.terminate()
    answered = false
    socket.ping()
    if (!waiting) sendCommit({ seq, changes: [] })
  }, HEARTBEAT_MS)
  socket.on('pong', () => (answered = true))
  socket.on('error', () => socket.terminate())
  socket.on('close', () => {
    clearInterval(heartbeat)
    unsubscribe()
  })

  if (!missed) send({ type: 'snapshot', epoch: feed.epoch, seq, snapshot: await takeSnapshot(hub, me) })
  waiting.forEach(sendCommit)
  waiting = undefined
}
