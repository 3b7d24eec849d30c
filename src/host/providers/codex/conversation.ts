import type { Question } from '../../../protocol/session-events.ts'
import { summarize } from '../display.ts'
import { problemOf } from '../failures.ts'
import { asObject, asText, type Json } from '../json.ts'
import type { Conversation, Wire } from '../provider.ts'
import { handshake } from './handshake.ts'
import { bareCommand, failureOf, resetOf, toolEvent } from './items.ts'
import { product } from './product.ts'
import { type Ask, askOf, asyncQuestionsOf, asyncReply, questionRequest } from './requests.ts'
import { createRpc } from './rpc.ts'
import { followSpending } from './spending.ts'

/** Codex's app-server protocol, for one thread and its sub-agents, which are threads too. */
export function converse(setup: Json, wire: Wire): Conversation {
  const worktree = asText(setup.worktree)
  const rpc = createRpc(wire)
  /** The threads that have work, each with its turn's id once that has begun. */
  const active = new Map<string, string | null>()
  const descriptions = new Map<string, string>()
  const endedTurns = new Set<string>()
  const openItems = new Map<unknown, Json>()
  /** The commands that have outlived their turn. */
  const background = new Set<string>()
  const asks = new Map<string, Ask & { rpcId: unknown }>()
  /** Questions that do not hold up Codex. They hold off `idle`, or the run would end before the answer. */
  const questions = new Map<string, Question[]>()
  let [root, model, resetsAt, interrupting] = ['', '', 0, false]
  const noteSpending = followSpending(wire, () => model)

  const by = (thread: string) => (thread === root ? {} : { subagentId: thread })

  function fail(error: Json) {
    const detail = asText(error.message)
    wire.emit({ type: 'failed', problem: problemOf(product, failureOf(error), { detail, model, resetsAt }) })
    closeQuestions()
  }

  function close(id: string) {
    if (asks.delete(id) || questions.delete(id)) wire.emit({ type: 'request-closed', id })
  }

  function closeQuestions() {
    for (const id of questions.keys()) close(id)
  }

  /** Codex expands `$skill` in a turn's input, but not in injected items. */
  function inject(texts: string[], then: (error: string) => void) {
    const items = texts.map((text) => ({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] }))
    rpc.call('thread/inject_items', { threadId: root, items }, (_, error) => then(error))
  }

  function startTurn(params: Json) {
    rpc.call('turn/start', { threadId: root, ...params }, ({ turn }, message) => {
      const id = asText(asObject(turn).id)
      if (!message) return void (endedTurns.has(id) || active.has(root) || active.set(root, null))
      wire.emit({ type: 'working' })
      fail({ message })
    })
  }

  function interruptTurn(threadId: string, turnId: string | null) {
    if (turnId) rpc.call('turn/interrupt', { threadId, turnId })
  }

  /** An interrupt leaves a thread's commands running. */
  const endCommands = (threadId: string) => rpc.call('thread/backgroundTerminals/clean', { threadId })

  function subagentStarted(id: string, description: string) {
    if (descriptions.has(id)) return
    descriptions.set(id, summarize(description))
    if (!active.has(id)) active.set(id, null)
    wire.emit({ type: 'subagent-started', id, description: summarize(description) })
  }

  function subagentEnded(id: string) {
    if (active.delete(id)) wire.emit({ type: 'subagent-ended', id })
  }

  function onTurnStarted(thread: string, id: string) {
    wire.emit({ type: 'working' })
    if (thread !== root) {
      descriptions.set(thread, descriptions.get(thread) ?? '')
      wire.emit({ type: 'subagent-started', id: thread, description: descriptions.get(thread) ?? '' })
    }
    active.set(thread, id)
    if (interrupting) interruptTurn(thread, id)
  }

  function noticeBackground(thread: string) {
    for (const { threadId, type, id, command } of openItems.values()) {
      if (threadId !== thread || type !== 'commandExecution' || background.has(asText(id))) continue
      background.add(asText(id))
      wire.emit({ type: 'background-started', id: asText(id), description: summarize(bareCommand(asText(command))) })
    }
  }

  /** Codex does not tell the model that a command has ended, so an end in mid-turn is still news after that turn. */
  function noticeEndedCommands() {
    for (const id of active.has(root) ? [] : background) {
      if (!openItems.has(id) && background.delete(id)) wire.emit({ type: 'background-ended', id })
    }
  }

  function onTurnCompleted(thread: string, { id, status, error }: Json) {
    endedTurns.add(asText(id))
    if (interrupting) endCommands(thread)
    else noticeBackground(thread)
    if (thread !== root) return subagentEnded(thread)
    active.delete(root)
    if (status === 'failed') fail(asObject(error))
    else wire.emit({ type: 'turn-ended', outcome: status === 'interrupted' ? 'interrupted' : 'completed' })
  }

  function onAgentMessage(thread: string, item: Json) {
    const [id, text, asked] = [`question-${asText(item.id)}`, asText(item.text), asyncQuestionsOf(item)]
    if (asked.length > 0 && setup.asks && thread === root && !interrupting) {
      questions.set(id, asked)
      wire.emit({ type: 'request-opened', request: questionRequest(id, asked) })
    } else if (text.trim()) wire.emit({ type: 'text', text, ...by(thread) })
  }

  function onItem(thread: string, item: Json, done: boolean) {
    if (done) openItems.delete(item.id)
    else openItems.set(item.id, { ...item, threadId: thread })
    const event = toolEvent(item, done, worktree, by(thread))
    if (event) wire.emit(event)
    if (item.type === 'agentMessage' && done) onAgentMessage(thread, item)
    if (item.type === 'userMessage') close(asText(item.clientId))
    if (item.tool === 'spawnAgent' && Array.isArray(item.receiverThreadIds)) {
      for (const child of item.receiverThreadIds) subagentStarted(asText(child), asText(item.prompt))
    }
    if (item.type !== 'subAgentActivity') return
    const child = asText(item.agentThreadId)
    if (item.kind === 'started') subagentStarted(child, asText(item.agentPath).replace(/^.*\//, ''))
    // One that never began a turn has none to complete.
    else if (item.kind !== 'interacted' && active.get(child) === null) subagentEnded(child)
  }

  function onNotification(method: string, params: Json) {
    const thread = asText(params.threadId)
    noteSpending(method, params)
    switch (method) {
      case 'turn/started':
        return onTurnStarted(thread, asText(asObject(params.turn).id))
      case 'turn/completed':
        return onTurnCompleted(thread, asObject(params.turn))
      case 'item/started':
      case 'item/completed':
        return onItem(thread, asObject(params.item), method === 'item/completed')
      case 'item/agentMessage/delta':
        return thread === root ? wire.emit({ type: 'typing', text: asText(params.delta) }) : undefined
      case 'thread/closed':
        return subagentEnded(thread)
      case 'serverRequest/resolved':
        return close(`request-${params.requestId}`)
      case 'account/rateLimits/updated':
        resetsAt = resetOf(asObject(params.rateLimits))
        return
      case 'error':
        if (params.willRetry && thread === root) {
          wire.emit({ type: 'retrying', cause: summarize(asText(asObject(params.error).message)) })
        }
    }
  }

  function onRequest(rpcId: unknown, method: string, params: Json) {
    const ask = askOf(`request-${rpcId}`, method, params, openItems.get(params.itemId) ?? {}, worktree)
    if (!ask) return wire.send({ id: rpcId, error: { code: -32601, message: 'Nobody can answer this here.' } })
    if (!setup.asks) return wire.send({ id: rpcId, result: ask.resultOf({ type: 'deny' }) })
    const request = { ...ask.request, ...by(asText(params.threadId)) }
    asks.set(request.id, { ...ask, request, rpcId })
    wire.emit({ type: 'request-opened', request })
  }

  function noticeIdle() {
    if (active.size > 0 || questions.size > 0 || rpc.isWaiting()) return
    interrupting = false
    wire.emit({ type: 'idle' })
  }

  return {
    open(tools) {
      handshake({ setup, wire, rpc }, tools, (id, threadModel) => {
        ;[root, model] = [id, threadModel]
        wire.ready()
      })
    },

    receive(message) {
      const [method, params] = [asText(message.method), asObject(message.params)]
      if (!method) rpc.settle(message)
      else if ('id' in message) onRequest(message.id, method, params)
      else onNotification(method, params)
      noticeEndedCommands()
      noticeIdle()
    },

    prompt({ context, request }) {
      interrupting = false
      const texts = [context, request].filter((text) => text.trim())
      // Injecting costs Codex one more start of its sandbox, so text with nothing to expand goes as it is.
      if (!texts.some((text) => text.includes('$')))
        return startTurn({ input: texts.map((text) => ({ type: 'text', text })) })
      inject(texts, (message) => {
        if (!message) return startTurn({ input: [] })
        wire.emit({ type: 'working' })
        fail({ message })
      })
    },

    answer(id, answer) {
      const ask = asks.get(id)
      if (ask) {
        const reply = () => wire.send({ id: ask.rpcId, result: ask.resultOf(answer) })
        // A decision has no room for a reason, so that goes in first, as a message.
        const reason = answer.type === 'deny' && !ask.request.subagentId && answer.reason
        return reason ? inject([`The owner denied that: ${reason}`], reply) : reply()
      }
      const text = asyncReply(questions.get(id) ?? [], answer)
      startTurn({ input: [{ type: 'text', text }], clientUserMessageId: id })
    },

    interrupt() {
      interrupting = true
      closeQuestions()
      for (const [thread, turn] of active) interruptTurn(thread, turn)
      for (const thread of [root, ...descriptions.keys()]) endCommands(thread)
    },

    isSubagentCall: ({ threadId }) => (threadId ? threadId !== root : undefined),
  }
}
