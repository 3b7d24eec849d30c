import type { Question } from '../../../protocol/session-events.ts'
import { codexAllowance } from '../allowance.ts'
import { atEdge, denialOf } from '../answers.ts'
import { summarize } from '../display.ts'
import { problemOf } from '../failures.ts'
import { asObject, asText, type Json } from '../json.ts'
import type { Conversation, Wire } from '../provider.ts'
import { followBlockedHosts } from './blocked-hosts.ts'
import { createClient, inputOf, type Then } from './client.ts'
import { blockedHostOf, edgeOf, hostRequest } from './edges.ts'
import type { Calls } from './generated.ts'
import { handshake } from './handshake.ts'
import { bareCommand, failureOf, resetOf, toolEvent } from './items.ts'
import { followOwnSetup } from './loaded.ts'
import { followPlanMode } from './plan-mode.ts'
import { product } from './product.ts'
import { type Ask, askOf, asyncQuestionsOf, asyncReply, questionRequest, type ServerRequest } from './requests.ts'
import { contextOf, followSpending } from './spending.ts'
import { followSteering } from './steering.ts'

/** Codex's app-server protocol, for one thread and its sub-agents, which are threads too. */
export function converse(setup: Json, wire: Wire): Conversation {
  const worktree = asText(setup.worktree)
  const client = createClient(wire.send)
  /** The threads that have work, each with its turn's id once that has begun. */
  const active = new Map<string, string | null>()
  const descriptions = new Map<string, string>()
  const endedTurns = new Set<string>()
  /** The commands that have outlived their turn. */
  const background = new Set<string>()
  const asks = new Map<string, Ask>()
  /** Questions that Codex does not wait for. They delay `idle`, or the run would end before the answer. */
  const questions = new Map<string, Question[]>()
  let [root, model, resetsAt, interrupting] = ['', '', 0, false]
  let started: Calls['thread/start'] = {}
  const own = followOwnSetup(setup, wire, client)
  let effort = ''
  const planMode = followPlanMode()
  const hosts = followBlockedHosts(wire, client)
  const noteSpending = followSpending(wire, () => model)

  const by = (thread: string) => (thread === root ? {} : { subagentId: thread })

  function fail(error: Json) {
    const detail = asText(error.message)
    wire.emit({ type: 'failed', problem: problemOf(product, failureOf(error), { detail, model, resetsAt }) })
    closeQuestions()
    hosts.drop()
    steering.drop()
  }

  function close(id: string) {
    if (asks.delete(id) || questions.delete(id)) wire.emit({ type: 'request-closed', id })
  }

  function closeQuestions() {
    for (const id of questions.keys()) close(id)
  }

  function failToStart(message: string) {
    wire.emit({ type: 'working' })
    fail({ message })
  }

  const onTurnAsked: Then = ({ turn }, error) => {
    if (error) failToStart(error)
    else if (!endedTurns.has(asText(asObject(turn).id)) && !active.has(root)) active.set(root, null)
  }

  const steering = followSteering(wire, client, onTurnAsked)

  function steer() {
    if (!client.isWaiting() && !hosts.isPaused()) steering.goOn(root, !active.has(root))
  }

  const startTurn = (texts: string[]) =>
    client.call(
      'turn/start',
      { threadId: root, ...planMode.turnSettings(model, effort), input: inputOf(...texts) },
      onTurnAsked,
    )

  function interruptTurn(threadId: string, turnId: string | null) {
    if (turnId) client.call('turn/interrupt', { threadId, turnId })
  }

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
    if (interrupting || hosts.isPaused()) interruptTurn(thread, id)
  }

  function noticeBackground(thread: string) {
    for (const { threadId, type, id, command } of client.openItems()) {
      if (threadId !== thread || type !== 'commandExecution' || background.has(asText(id))) continue
      background.add(asText(id))
      wire.emit({ type: 'background-started', id: asText(id), description: summarize(bareCommand(asText(command))) })
    }
  }

  /** Codex does not tell the model that a command has ended, so an end in mid-turn is still news after that turn. */
  function noticeEndedCommands() {
    for (const id of active.has(root) ? [] : background) {
      const runs = client.openItems().some((item) => item.id === id)
      if (!runs && background.delete(id)) wire.emit({ type: 'background-ended', id })
    }
  }

  function onTurnCompleted(thread: string, { id, status, error }: Json) {
    endedTurns.add(asText(id))
    if (interrupting) client.endCommands(thread)
    else noticeBackground(thread)
    if (thread !== root) return subagentEnded(thread)
    active.delete(root)
    if (status === 'failed') fail(asObject(error))
    else if (status !== 'interrupted') wire.emit({ type: 'turn-ended', outcome: 'completed' })
    else if (!hosts.isPaused()) wire.emit({ type: 'turn-ended', outcome: 'interrupted' })
  }

  function onAgentMessage(thread: string, item: Json) {
    const [id, text, asked] = [`question-${asText(item.id)}`, asText(item.text), asyncQuestionsOf(item)]
    if (asked.length > 0 && setup.asks && thread === root && !interrupting) {
      questions.set(id, asked)
      wire.emit({ type: 'request-opened', request: questionRequest(id, asked) })
    } else if (text.trim()) wire.emit({ type: 'text', text, ...by(thread) })
  }

  function onBlocked(id: string, host: string) {
    if (!setup.asks) return wire.emit(denialOf(hostRequest(id, host)))
    wire.emit({ type: 'working' })
    hosts.ask(id, host)
    for (const [thread, turn] of active) interruptTurn(thread, turn)
  }

  function goOnAfterHosts() {
    if (active.size > 0) return
    hosts.goOn(root, started, (news, error) => {
      if (error) failToStart(error)
      else if (interrupting) wire.emit({ type: 'turn-ended', outcome: 'interrupted' })
      else startTurn([news])
    })
  }

  function onItem(thread: string, item: Json, done: boolean) {
    const event = toolEvent(item, done, worktree, by(thread))
    if (event) wire.emit(event)
    const host = setup.confined === true && !interrupting && blockedHostOf(item)
    if (host) onBlocked(`host-${asText(item.id)}`, host)
    if (item.type === 'agentMessage' && done) onAgentMessage(thread, item)
    if (thread === root && !done) steering.onItem(item)
    const plan = thread === root && done && planMode.onItem(item)
    if (plan) wire.emit({ type: 'text', text: plan })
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
    // A thread that is resumed repeats what it last spent.
    if (root) noteSpending(method, params)
    own.onNotification(method, params)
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
      case 'thread/tokenUsage/updated': {
        const context = thread === root && contextOf(params)
        return context && wire.emit(context)
      }
      case 'thread/closed':
        return subagentEnded(thread)
      case 'serverRequest/resolved':
        return close(`request-${params.requestId}`)
      case 'account/rateLimits/updated':
        resetsAt = resetOf(asObject(params.rateLimits))
        for (const event of codexAllowance(asObject(params.rateLimits), resetsAt)) wire.emit(event)
        return
      case 'error':
        if (params.willRetry && thread === root) {
          wire.emit({ type: 'retrying', cause: summarize(asText(asObject(params.error).message)) })
        }
    }
  }

  function onRequest(sent: ServerRequest) {
    const ask = askOf(`request-${sent.rpcId}`, sent, { cwd: worktree, ...by(asText(sent.params.threadId)) })
    if (!ask) return client.refuse(sent)
    const edge = ask.request.kind === 'permission' ? edgeOf(ask.request.subject, sent.params, setup) : undefined
    const request = atEdge(ask.request, edge)
    if (!setup.asks) {
      if (request.kind === 'permission') wire.emit(denialOf(request))
      return client.answer(ask, { type: 'deny' })
    }
    asks.set(request.id, ask)
    wire.emit({ type: 'request-opened', request })
  }

  function noticeIdle() {
    if (active.size > 0 || questions.size > 0 || hosts.isPaused() || client.isWaiting()) return
    interrupting = false
    wire.emit({ type: 'idle' })
  }

  return {
    open(tools) {
      handshake({ setup, wire, client, own }, tools, (id, threadModel, params, threadEffort) => {
        ;[root, model, started, effort] = [id, threadModel, params, threadEffort]
        wire.ready()
      })
    },

    receive(message) {
      const incoming = client.receive(message)
      if (incoming?.request) onRequest(incoming.request)
      else if (incoming) onNotification(incoming.method, incoming.params)
      goOnAfterHosts()
      steer()
      noticeEndedCommands()
      noticeIdle()
    },

    prompt({ context, request, receipt, invocation }) {
      interrupting = false
      const texts = [context, request].filter((text) => text.trim())
      if (receipt) {
        steering.add(receipt, texts)
        return steer()
      }
      // Injecting costs Codex one more start of its sandbox, so text with nothing to expand goes as it is.
      const input = own.inputOf(invocation)
      if (![...texts, ...input].some((text) => text.includes('$'))) return startTurn(texts)
      client.inject(root, texts, (_, error) => (error ? failToStart(error) : startTurn(input)))
    },

    setPlanning: planMode.set,
    proposedPlan: planMode.proposed,

    answer(id, answer) {
      if (hosts.answer(id, answer)) return goOnAfterHosts()
      const ask = asks.get(id)
      if (ask) client.answer(ask, answer)
      else client.say(root, asyncReply(questions.get(id) ?? [], answer), id, onTurnAsked)
    },

    interrupt() {
      interrupting = true
      closeQuestions()
      if (hosts.isPaused() && !active.has(root)) wire.emit({ type: 'turn-ended', outcome: 'interrupted' })
      hosts.drop()
      steering.drop()
      for (const [thread, turn] of active) interruptTurn(thread, turn)
      for (const thread of [root, ...descriptions.keys()]) client.endCommands(thread)
    },

    isSubagentCall: ({ threadId }) => (threadId ? threadId !== root : undefined),
  }
}
