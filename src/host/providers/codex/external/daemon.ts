import type { Env } from '../../../environment/child-env.ts'
import { asObject, asText, type Json } from '../../json.ts'
import type { Incoming } from '../client.ts'
import type { ServerRequest } from '../requests.ts'
import { type Connection, refusal } from './connection.ts'
import { type Link, linkDaemon } from './daemon-link.ts'

/**
 * A thread's waiting flag and its request arrive a moment apart. If only the flag has arrived after this long, it is
 * waiting for something that Thorp cannot see.
 */
const REQUEST_GRACE_MS = 500

/** A thread that the daemon has loaded. */
export interface Served {
  /** `active`, `idle` or `systemError`. */
  status: string
  flagged: boolean
  /** Flagged, with no request to show for it. */
  unexplained: boolean
  pending: Map<unknown, ServerRequest>
  /** Empty until `read`. */
  cwd: string
  parent: string
}

interface Own extends Served {
  subscription?: Promise<unknown>
  grace?: NodeJS.Timeout
}

/**
 * What Codex's shared daemon says of its threads. Subscribing keeps a thread loaded, so Thorp subscribes only during a
 * turn. The daemon names its first client as the originator of all its threads, so Thorp connects only once some server
 * has a thread.
 */
export function watchDaemon(env: Env, onChange: (threadId: string) => void) {
  const threads = new Map<string, Own>()
  /** The threads that Thorp follows. One that has only just been locked is not yet known to the daemon. */
  const wanted = new Set<string>()
  let linking: Promise<Link | undefined> | undefined
  let link: Link | undefined

  const awaited: Connection['awaited'] = async (act) => link?.awaited(act) ?? Promise.reject(refusal())
  const call: Connection['call'] = (method, params) => awaited((client, then) => client.call(method, params, then))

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
    link?.client.forgetItems(id)
    if (threads.delete(id)) onChange(id)
  }

  function onStatus(id: string, { type, activeFlags }: Json) {
    if (type === 'notLoaded') return forget(id)
    const fresh = { status: '', flagged: false, unexplained: false, cwd: '', parent: '' }
    const thread: Own = threads.get(id) ?? { ...fresh, pending: new Map() }
    threads.set(id, thread)
    thread.status = asText(type)
    thread.flagged = Array.isArray(activeFlags) && activeFlags.length > 0
    if (type !== 'active') {
      // The daemon subscribes every client to a new sub-agent, unasked.
      void unsubscribe(id)
      thread.subscription = undefined
      thread.pending.clear()
      link?.client.forgetItems(id)
    } else if (thread.cwd) subscribe(id, thread)
    changed(id, thread)
  }

  function learn(id: string) {
    if (wanted.has(id) && !threads.get(id)?.cwd) fetchThread(id).catch(() => {})
  }

  function onMessage({ method, params, request }: Incoming) {
    const id = asText(params.threadId)
    if (method === 'thread/started') return learn(asText(asObject(params.thread).id))
    if (method === 'thread/status/changed') {
      onStatus(id, asObject(params.status))
      return threads.has(id) ? learn(id) : undefined
    }
    if (method === 'thread/closed') return forget(id)
    const thread = threads.get(id)
    if (!thread) return
    if (method === 'serverRequest/resolved') thread.pending.delete(params.requestId)
    // A call to one of a client's own tools waits for no person.
    else if (request && method !== 'item/tool/call') thread.pending.set(request.rpcId, request)
    else return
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
    awaited,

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
