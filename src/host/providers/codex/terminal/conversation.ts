import { summarize } from '../../display.ts'
import { problemOf } from '../../failures.ts'
import { asObject, asObjects, asText, type Json, parseObject, textOfBlocks } from '../../json.ts'
import type { TerminalConversation, TerminalWire } from '../../terminal-provider.ts'
import { createClient, type Incoming } from '../client.ts'
import { failureOf, resetOf, toolEvent } from '../items.ts'
import { product } from '../product.ts'
import { by, createDialogs } from './dialogs.ts'
import { createThreads, type Thread } from './threads.ts'

/** What only the screen needs, and would swell the journal. */
const UNWANTED = [
  ...['item/agentMessage/delta', 'item/plan/delta', 'item/commandExecution/outputDelta', 'item/fileChange/outputDelta'],
  ...['item/reasoning/summaryTextDelta', 'item/reasoning/textDelta', 'turn/diff/updated'],
]

/** Codex's terminal UI, as a second client of its app-server sees it. */
export function converse(setup: Json, wire: TerminalWire): TerminalConversation {
  const cwd = asText(setup.cwd)
  const client = createClient(wire.send)
  const threads = createThreads({ wire, client, onOpened, onMissed })
  const dialogs = createDialogs(cwd, wire, client, (text) => say(text))
  const subagents = new Set<string>()
  /** The threads that are not yet in the session's permission mode. */
  const unset = new Set<Thread>()
  let activity = ''
  let [resetsAt, interrupting, failed] = [0, false, false]

  function say(text: string, id?: string) {
    client.say(threads.current()?.id ?? '', text, id, (_, error) => error && id && wire.delivery(id, 'lost'))
  }

  function fail(error: Json) {
    const detail = asText(error.message)
    const model = threads.current()?.model
    failed = true
    wire.emit({ type: 'failed', problem: problemOf(product, failureOf(error), { detail, model, resetsAt }) })
  }

  function interrupt({ id: threadId, turnId }: Thread) {
    if (turnId) client.call('turn/interrupt', { threadId, turnId }, () => client.endCommands(threadId))
  }

  function onTurnStarted(thread: Thread, turn: Json) {
    thread.turnId = asText(turn.id)
    if (interrupting) interrupt(thread)
  }

  function onItem(thread: Thread, item: Json, done: boolean) {
    const event = toolEvent(item, done, cwd, by(thread))
    if (event) wire.emit(event)
    if (item.type === 'subAgentActivity' && item.kind === 'started') {
      threads.get(asText(item.agentThreadId)).description = summarize(asText(item.agentPath).replace(/^.*\//, ''))
    }
    if (thread.kind !== 'own' || !done) return
    if (item.type === 'agentMessage' && !dialogs.onMessage(item)) wire.emit({ type: 'text', text: asText(item.text) })
    if (item.type !== 'userMessage') return
    dialogs.dropQuestions()
    wire.task(textOfBlocks(item.content))
    wire.delivery(asText(item.clientId), 'delivered')
  }

  function onOpened(thread: Thread) {
    dialogs.dropQuestions()
    if (!setup.settings) return
    unset.add(thread)
    client.call('thread/settings/update', { threadId: thread.id, ...asObject(setup.settings) }, (_, detail) =>
      detail
        ? wire.emit({ type: 'failed', problem: problemOf(product, 'cliRefused', { detail }) })
        : unset.delete(thread),
    )
  }

  function onMissed(thread: Thread, turn: Json) {
    if (turn.status === 'inProgress') onTurnStarted(thread, turn)
    for (const item of asObjects(turn.items)) {
      const done = item.status !== 'inProgress'
      client.noteItem(thread.id, item, done)
      onItem(thread, item, done)
    }
    if (thread.kind === 'own' && thread.status === 'systemError') fail(asObject(turn.error))
  }

  function onStatus(thread: Thread, status: Json) {
    const begins = status.type === 'active' && thread.status !== 'active'
    threads.setStatus(thread, status)
    if (thread.kind !== 'own') return
    if (status.type === 'systemError' && !failed) fail({})
    if (!begins) return
    ;[interrupting, failed, activity] = [false, false, 'working']
    wire.emit({ type: 'working' })
  }

  function onThreadNews(thread: Thread, method: string, params: Json) {
    const own = thread.kind === 'own'
    switch (method) {
      case 'thread/status/changed':
        return onStatus(thread, asObject(params.status))
      case 'thread/closed':
        return onStatus(thread, { type: 'notLoaded' })
      case 'turn/started':
        return onTurnStarted(thread, asObject(params.turn))
      case 'turn/completed': {
        const { status, error } = asObject(params.turn)
        if (own && status === 'failed') return fail(asObject(error))
        return own && wire.emit({ type: 'turn-ended', outcome: status === 'interrupted' ? status : 'completed' })
      }
      case 'item/started':
      case 'item/completed':
        return onItem(thread, asObject(params.item), method === 'item/completed')
      case 'serverRequest/resolved':
        return dialogs.onResolved(params.requestId)
      case 'error': {
        const cause = summarize(asText(asObject(params.error).message))
        return own && params.willRetry && wire.emit({ type: 'retrying', cause })
      }
    }
  }

  function onMessage({ method, params, request }: Incoming) {
    if (method === 'account/rateLimits/updated') resetsAt = resetOf(asObject(params.rateLimits))
    if (method === 'thread/started') threads.learn(asObject(params.thread))
    if (!params.threadId) return
    const thread = threads.get(asText(params.threadId))
    if (request) dialogs.onRequest(thread, request)
    else onThreadNews(thread, method, params)
  }

  function trackSubagent({ id, kind, status, description }: Thread) {
    const live = kind === 'child' && status === 'active'
    if (live && !subagents.has(id)) wire.emit({ type: 'subagent-started', id, description })
    if (live) subagents.add(id)
    else if (subagents.delete(id)) wire.emit({ type: 'subagent-ended', id })
  }

  function refresh() {
    const current = threads.current()
    if (!current || (!activity && unset.size > 0)) return
    for (const thread of threads.all()) {
      dialogs.check(thread)
      trackSubagent(thread)
    }
    // A sub-agent that has only been announced is about to work.
    const busy = threads.all().some(({ status, kind }) => status === 'active' || (kind === 'unread' && !status))
    const now = busy ? 'working' : ['idle', 'systemError'].includes(current.status) ? 'idle' : 'unclear'
    if (now !== activity) wire.emit({ type: now })
    activity = now
    wire.ready()
  }

  /** The UI may have opened a thread before this client connected. */
  const findThreads = () =>
    client.call('thread/loaded/list', {}, ({ data }) => Array.isArray(data) && data.map(asText).map(threads.get))

  return {
    receive(entry) {
      if (entry.type === 'start') client.greet(findThreads, UNWANTED)
      if (entry.type !== 'line') return
      const incoming = client.receive(parseObject(entry.line))
      if (incoming) onMessage(incoming)
      refresh()
    },

    offer({ id, text }) {
      const thread = threads.current()
      if (!thread || thread.waits || unset.has(thread) || dialogs.isOpen()) return
      say(text, id)
      wire.delivery(id, 'sent')
    },

    answer: dialogs.answer,

    interrupt() {
      interrupting = true
      dialogs.dropQuestions()
      for (const thread of threads.all()) interrupt(thread)
    },

    source: () => (threads.current() ? 'stream' : 'process'),
  }
}
