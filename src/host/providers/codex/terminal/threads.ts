import { summarize } from '../../display.ts'
import { asObject, asObjects, asText, type Json } from '../../json.ts'
import type { TerminalWire } from '../../terminal-provider.ts'
import type { Client } from '../client.ts'

/** A thread can be joined only once its first turn is on disk, which is a moment after it turns active. */
const JOIN_ATTEMPTS = 50

export interface Thread {
  id: string
  /** `own`: a conversation with the person. `helper`: one of the UI's, such as for a title. */
  kind: 'unread' | 'own' | 'child' | 'helper'
  description: string
  model: string
  status: string
  waits: boolean
  turnId: string
  joined: 'no' | 'trying' | 'yes'
}

interface Options {
  wire: TerminalWire
  client: Client
  /** A conversation with the person has been begun or opened. */
  onOpened(thread: Thread): void
  /** What a thread's latest turn held when it was joined. */
  onMissed(thread: Thread, turn: Json): void
}

/** The threads of a private app-server. Every client hears their status, but must join one to hear more. */
export function createThreads({ wire, client, onOpened, onMissed }: Options) {
  const threads = new Map<string, Thread>()
  let current: Thread | undefined

  function get(id: string): Thread {
    const known = threads.get(id)
    if (known) return known
    const thread: Thread = {
      id,
      kind: 'unread',
      description: '',
      model: '',
      status: '',
      waits: false,
      turnId: '',
      joined: 'no',
    }
    threads.set(id, thread)
    client.call('thread/read', { threadId: id }, (result, error) => {
      if (error) threads.delete(id)
      else learn(asObject(result.thread))
    })
    return thread
  }

  function join(thread: Thread, attempts = JOIN_ATTEMPTS) {
    if (thread.joined !== 'no') return
    thread.joined = 'trying'
    const params = {
      threadId: thread.id,
      excludeTurns: true,
      initialTurnsPage: { limit: 1, itemsView: 'full' },
    } as const
    const status = thread.status
    client.call('thread/resume', params, ({ initialTurnsPage }, error) => {
      thread.joined = error ? 'no' : 'yes'
      const [turn] = asObjects(asObject(initialTurnsPage).data)
      if (turn) onMissed(thread, turn)
      if (error && attempts > 1 && (thread.status === 'active' || thread.status !== status)) join(thread, attempts - 1)
    })
  }

  function makeCurrent(thread: Thread) {
    if (current === thread) return
    // A joined thread stays loaded, and so locked against being resumed anywhere else.
    if (current?.joined === 'yes' && current.status !== 'active') {
      client.call('thread/unsubscribe', { threadId: current.id })
      current.joined = 'no'
    }
    current = thread
    wire.emit({ type: 'info', providerSessionId: thread.id, model: thread.model || undefined })
  }

  function learn(facts: Json) {
    const thread = get(asText(facts.id))
    if (thread.kind !== 'unread') return
    thread.kind = facts.parentThreadId ? 'child' : facts.ephemeral ? 'helper' : 'own'
    thread.model = asText(facts.model)
    thread.description ||= summarize(asText(facts.agentNickname))
    if (!thread.status) setStatus(thread, asObject(facts.status))
    if (thread.kind === 'helper' || thread.status === 'notLoaded') return
    if (thread.kind === 'own') {
      makeCurrent(thread)
      onOpened(thread)
    }
    join(thread)
  }

  function setStatus(thread: Thread, { type, activeFlags }: Json) {
    const begins = type === 'active' && thread.status !== 'active'
    thread.status = asText(type)
    thread.waits = Array.isArray(activeFlags) && activeFlags.length > 0
    if (type !== 'active') thread.turnId = ''
    if (type === 'notLoaded') thread.joined = 'no'
    if (thread.kind === 'own' && begins) makeCurrent(thread)
    if (type === 'active' && (thread.kind === 'own' || thread.kind === 'child')) join(thread)
  }

  return {
    get,
    learn,
    setStatus,
    /** The conversation that the UI began, opened or worked in last. */
    current: () => current,
    all: () => [...threads.values()].filter(({ kind }) => kind !== 'helper'),
  }
}
