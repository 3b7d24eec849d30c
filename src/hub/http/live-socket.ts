import type { WebSocket } from 'ws'
import type { Change, LiveFrame } from '../../protocol/live.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Commit } from '../core/feed.ts'
import type { Hub } from '../core/hub.ts'
import { BAD_MESSAGE, keepAlive } from '../core/keep-alive.ts'
import { createAudience } from '../live/audience.ts'
import { takeSnapshot } from '../live/snapshot.ts'
import { listChannels } from '../records/channels.ts'

/** A client that falls this far behind is cut off; it reconnects and resumes. */
const MAX_BACKLOG_BYTES = 16_000_000

/** After one of these changes, the person may no longer be allowed to see earlier ones. */
const outdatesEarlier = (change: Change) =>
  change.type === 'channel' ||
  change.type === 'access' ||
  (change.type === 'message' && change.message.deletedAt !== null)

/** Sends one client a snapshot, or what it missed, and then every change that it may see. */
export function serveLive(hub: Hub, socket: WebSocket, me: PersonPrincipal, query: URLSearchParams): void {
  const { feed } = hub
  let seq = feed.seq()
  let audience = createAudience(me, [])

  // Frames are sent in order, although a snapshot takes a while. Resending a commit that the snapshot includes is
  // harmless.
  let queue = Promise.resolve()
  function inOrder(job: () => void | Promise<void>) {
    queue = queue.then(job).catch((error: unknown) => {
      hub.log(error)
      socket.terminate()
    })
  }

  function send(frame: LiveFrame) {
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate()
    else socket.send(JSON.stringify(frame))
  }
  const sendHeartbeat = () => send({ type: 'changes', seq, changes: [] })

  async function sendSnapshot() {
    const snapshot = await takeSnapshot(hub, me)
    send({
      type: 'snapshot',
      epoch: feed.epoch,
      seq,
      snapshot: { ...snapshot, runs: snapshot.runs.map(feed.typing.addTo) },
    })
  }

  function sendChanges(all: Change[]) {
    // A post has a change for each member, and this runs for each client. `flatMap` takes several times as long.
    const changes: Change[] = []
    for (const change of all) {
      for (const shown of audience.shown(change))
        changes.push(shown.type === 'run' ? { ...shown, run: feed.typing.addTo(shown.run) } : shown)
    }
    if (changes.length > 0) send({ type: 'changes', seq, changes })
  }

  function sendCommit(commit: Commit): void | Promise<void> {
    seq = commit.seq
    return audience.shifts(commit.changes) ? sendSnapshot() : sendChanges(commit.changes)
  }

  const missed = query.get('epoch') === feed.epoch ? feed.since(Number(query.get('after'))) : undefined
  inOrder(async () => {
    audience = createAudience(me, await listChannels(hub.store.db))
    if (!missed || missed.some(({ changes }) => changes.some(outdatesEarlier))) return sendSnapshot()
    for (const commit of missed) await sendCommit(commit)
    sendHeartbeat()
  })
  const unsubscribe = feed.subscribe((commit) => inOrder(() => sendCommit(commit)))
  const stopTyping = feed.typing.subscribe((run) => inOrder(() => sendChanges([{ type: 'run', run }])))

  keepAlive(socket, () => inOrder(sendHeartbeat))
  socket.on('message', () => socket.close(BAD_MESSAGE, 'This socket only sends.'))
  socket.on('close', unsubscribe).on('close', stopTyping)
}
