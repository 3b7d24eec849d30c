import type { Env } from '../../../environment/child-env.ts'
import { asObject, asText, type Json } from '../../json.ts'
import { refusal } from './client.ts'
import { type Link, linkDaemon } from './daemon-link.ts'

/** A flag and its request come a moment apart. A flag that stays alone for longer is a wait that Thorp cannot see. */
const REQUEST_GRACE_MS = 500

/** A request as the daemon made it. `item` is what it is about, if Thorp was there when that began. */
export interface Pending {
  rpcId: unknown
  method: string
  params: Json
  item: Json | undefined
}

/** A thread that the daemon has loaded. */
export interface Served {
  /** `active`, `idle` or `systemError`. */
  status: string
  flagged: boolean
  /** Flagged, with no request to show for it. */
  unexplained: boolean
  pending: Map<unknown, Pending>
  /** Empty until `read`. */
  cwd: string
  parent: string
}

interface Own extends Served {
  items: Map<unknown, Json>
  subscription?: Promise<unknown>
  grace?: NodeJS.Timeout
}

/**
 * What Codex's shared daemon says of its threads. A subscriber keeps a thread loaded, so Thorp is one only during a
 * turn. A daemon names all its threads after its first client, so Thorp connects only once some server has a thread.
 */
export function watchDaemon(env: Env, onChange: (threadId: string) => void) {
  const threads = new Map<string, Own>()
  /** The threads that Thorp follows. One that has only just been locked is not yet known to the daemon. */
  const wanted = new Set<string>()
  let linking: Promise<Link | undefined> | undefined
  let link: Link | undefined

  async function call(method: string, params: Json): Promise<Json> {
    if (!link) throw refusal()
    return link.call(method, params)
  }

  const unsubscribe = (threadId: string) => call('thread/unsubscribe', { threadId }).catch(() => {})

  /** Open requests are replayed to a new subscriber. It fails before the first turn is on disk, and is tried again. */
  function subscribe(threadId: string, thread: Own) {
    thread.subscription ??= call('thread/resume', { threadId, excludeTurns: true }).then(
      () => (thread.status === 'active' ? undefined : unsubscribe(threadId)),
      () => (thread.subscription = undefined),
    )
  }

  function changed(id: string, thread: Own) {
    clearTimeout(thread.grace)
    thread.unexplained &&= thread.flagged && thread.pending.size === 0
    if (thread.flagged && thread.pending.size === 0) {
      thread.grace = setTimeout(() => {
        thread.unexplained = true
        onChange(id)
      }, REQUEST_GRACE_MS)
    }
    onChange(id)
  }

  function forget(id: string) {
    clearTimeout(threads.get(id)?.grace)
    if (threads.delete(id)) onChange(id)
  }

  function onStatus(id: string, { type, activeFlags }: Json) {
    if (type === 'notLoaded') return forget(id)
    const fresh = { status: '', flagged: false, unexplained: false, cwd: '', parent: '' }
    const thread: Own = threads.get(id) ?? { ...fresh, pending: new Map(), items: new Map() }
    threads.set(id, thread)
    thread.status = asText(type)
    thread.flagged = Array.isArray(activeFlags) && activeFlags.length > 0
    if (type !== 'active') {
      // The daemon subscribes every client to a new sub-agent, unasked.
      void unsubscribe(id)
      thread.subscription = undefined
      thread.pending.clear()
      thread.items.clear()
    } else if (thread.cwd) subscribe(id, thread)
    changed(id, thread)
  }

  function learn(id: string) {
    if (wanted.has(id) && !threads.get(id)?.cwd) fetchThread(id).catch(() => {})
  }

  function onMessage(message: Json) {
    const [method, params] = [asText(message.method), asObject(message.params)]
    const id = asText(params.threadId)
    if (method === 'thread/started') return learn(asText(asObject(params.thread).id))
    if (method === 'thread/status/changed') {
      onStatus(id, asObject(params.status))
      return threads.has(id) ? learn(id) : undefined
    }
    if (method === 'thread/closed') return forget(id)
    const [thread, item] = [threads.get(id), asObject(params.item)]
    if (!thread) return
    if (method === 'item/started') thread.items.set(item.id, item)
    if (method === 'item/completed') thread.items.delete(item.id)
    if (method === 'serverRequest/resolved') thread.pending.delete(params.requestId)
    // A call to one of a client's own tools waits for no person.
    else if ('id' in message && method !== 'item/tool/call') {
      thread.pending.set(message.id, { rpcId: message.id, method, params, item: thread.items.get(params.itemId) })
    } else return
    changed(id, thread)
  }

  function onClose() {
    linking = link = undefined
    for (const id of threads.keys()) forget(id)
  }

  async function fetchThread(threadId: string) {
    const { status, cwd, parentThreadId } = asObject((await call('thread/read', { threadId })).thread)
    if (!threads.has(threadId)) onStatus(threadId, asObject(status))
    const thread = threads.get(threadId)
    if (!thread) return
    Object.assign(thread, { cwd: asText(cwd), parent: asText(parentThreadId) })
    if (thread.status === 'active') subscribe(threadId, thread)
    await thread.subscription
    // One more round trip lets the replayed requests arrive.
    if (thread.flagged) await call('thread/read', { threadId })
    onChange(threadId)
  }

  return {
    call,
    reply: (id: unknown, result: Json) => link?.send({ id, result }),

    served(id: string): Served | undefined {
      const thread = threads.get(id)
      return thread?.cwd ? thread : undefined
    },

    /** Finds out whether there is a daemon and whether it has this thread. */
    async read(threadId: string): Promise<void> {
      wanted.add(threadId)
      linking ??= linkDaemon(env, onMessage, onClose)
      link = await linking
      if (link) await fetchThread(threadId).catch(() => {})
      else linking = undefined
    },

    drop: (threadId: string) => wanted.delete(threadId),

    async close() {
      ;(await linking)?.close()
    },
  }
}

export type Daemon = ReturnType<typeof watchDaemon>
