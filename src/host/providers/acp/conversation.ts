import type { Prompt } from '../../../protocol/link.ts'
import type { Problem } from '../../../protocol/problem.ts'
import { summarizeSubject } from '../display.ts'
import { asObject, asObjects, asText, type Json } from '../json.ts'
import { planRequest } from '../planning.ts'
import type { Conversation, Wire } from '../provider.ts'
import { endOf, startOf, subjectOf } from './calls.ts'
import type { Order, Report } from './frames.ts'
import { followSpending } from './spending.ts'

/** Options that last ("always") would be saved as a rule, so they are never chosen. */
const optionOf = (options: Json[], kind: 'allow_once' | 'reject_once') =>
  asText(options.find((option) => option.kind === kind)?.optionId) || undefined

/** One ACP session, as the bridge reports it. A turn lasts for as long as its prompt is unanswered. */
export function converse(setup: Json, wire: Wire): Conversation {
  const worktree = asText(setup.worktree)
  const order = (frame: Order) => wire.send(frame)
  const calls = new Map<unknown, Json>()
  const shown = new Set<unknown>()
  const asks = new Map<string, { toolCallId: unknown; options: Json[] }>()
  /** The prompt of the active turn, then those that wait for it. */
  const prompts: Prompt[] = []
  const resume = asText(setup.resume) || undefined
  const spending = followSpending(wire, resume !== undefined)
  let model = ''
  let message = { id: '', text: '' }
  let brief = asText(setup.brief)
  let interrupting = false
  let planning = false
  /** The agent has said and begun nothing since a denial. Some end their turn there. */
  let atDenial = false

  function startTurn({ context, request, receipt }: Prompt) {
    interrupting = false
    atDenial = false
    wire.emit({ type: 'working' })
    // ACP has no receipts, and takes a message only between turns.
    if (receipt) wire.emit({ type: 'read', key: receipt })
    // ACP has no system prompt.
    order({ type: 'prompt', text: [brief, context, request].filter((text) => text.trim()).join('\n\n') })
  }

  function endMessage(id = '') {
    if (message.text.trim()) wire.emit({ type: 'text', text: message.text })
    message = { id, text: '' }
  }

  function onChunk({ content, messageId }: Json) {
    const text = asText(asObject(content).text)
    if (asText(messageId) !== message.id) endMessage(asText(messageId))
    message.text += text
    if (!text) return
    atDenial = false
    wire.emit({ type: 'typing', text })
  }

  /** An update holds only what has changed. */
  function merge(update: Json): Json {
    const changes = Object.entries(update).filter(([, value]) => value !== null)
    const call = { ...calls.get(update.toolCallId), ...Object.fromEntries(changes) }
    calls.set(update.toolCallId, call)
    return call
  }

  function show(call: Json) {
    if (shown.has(call.toolCallId)) return
    shown.add(call.toolCallId)
    atDenial = false
    endMessage()
    wire.emit(startOf(call, worktree))
  }

  function onCall(update: Json) {
    const isOver = (call?: Json) => call?.status === 'completed' || call?.status === 'failed'
    if (isOver(calls.get(update.toolCallId))) {
      if (update.sessionUpdate !== 'tool_call') return
      // The id is in use again.
      for (const known of [calls, shown]) known.delete(update.toolCallId)
    }
    const call = merge(update)
    // An agent may announce a call while its model is still writing the input.
    if (update.sessionUpdate === 'tool_call' && update.status === 'pending') return
    show(call)
    if (!isOver(call)) return
    wire.emit(endOf(call, worktree))
    for (const [id, { toolCallId }] of asks) if (toolCallId === call.toolCallId) order({ type: 'answer', id })
  }

  function onUpdate(update: Json) {
    spending.onUpdate(update)
    if (prompts.length === 0) return
    if (update.sessionUpdate === 'agent_message_chunk') onChunk(update)
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') onCall(update)
  }

  function onAsked(id: string, toolCall: Json, options: Json[]) {
    // A cancel that arrived before its turn started has had no effect.
    if (interrupting || prompts.length === 0) return order({ type: 'cancel' })
    if (!optionOf(options, 'allow_once')) return wire.abort({ code: 'acpAlwaysOnly' })
    // A request may repeat only part of the input, such as a command without its folder.
    const input = { ...asObject(calls.get(toolCall.toolCallId)?.rawInput), ...asObject(toolCall.rawInput) }
    const call = merge(Object.keys(input).length > 0 ? { ...toolCall, rawInput: input } : toolCall)
    show(call)
    asks.set(id, { toolCallId: call.toolCallId, options })
    // Some agents ask to leave plan mode, with the plan.
    const plan = planning && call.kind === 'switch_mode' && asText(input.plan)
    if (plan) return wire.emit({ type: 'request-opened', request: planRequest(id, plan) })
    const subject = subjectOf(call, worktree)
    const request = { id, kind: 'permission', summary: summarizeSubject(subject), subject } as const
    wire.emit({ type: 'request-opened', request })
  }

  function endTurn(report: Json) {
    const reason = asText(report.stopReason)
    endMessage()
    spending.onTurnEnded(model, asObject(report.usage))
    if (interrupting || reason === 'cancelled') wire.emit({ type: 'turn-ended', outcome: 'interrupted' })
    else if (reason === 'end_turn' && atDenial) wire.emit({ type: 'failed', problem: { code: 'acpDenied' } })
    else if (reason === 'end_turn') {
      // After a turn that did not complete, the agent may not have kept it.
      brief = ''
      wire.emit({ type: 'turn-ended', outcome: 'completed' })
    } else {
      const problem = (report.problem as Problem | undefined) ?? { code: 'acpStopped', params: { reason } }
      wire.emit({ type: 'failed', problem })
    }
    for (const id of asks.keys()) order({ type: 'answer', id })
    for (const known of [calls, shown]) known.clear()
    prompts.shift()
    if (prompts[0]) startTurn(prompts[0])
    else wire.emit({ type: 'idle' })
  }

  return {
    open: (tools) => order({ type: 'open', cwd: asText(setup.cwd), model: asText(setup.model), tools, resume }),

    receive(report) {
      const id = asText(report.id)
      switch (report.type as Report['type']) {
        case 'ready': {
          model = asText(report.model)
          wire.emit({ type: 'info', providerSessionId: asText(report.sessionId) || undefined, ...(model && { model }) })
          return wire.ready()
        }
        case 'refused':
          return wire.abort(report.problem as Problem)
        case 'update':
          return onUpdate(asObject(report.update))
        case 'asked':
          return onAsked(id, asObject(report.toolCall), asObjects(report.options))
        case 'settled':
          return asks.delete(id) ? wire.emit({ type: 'request-closed', id }) : undefined
        case 'stopped':
        case 'failed':
          return endTurn(report)
      }
    },

    prompt(prompt) {
      if (prompts.push(prompt) === 1) startTurn(prompt)
    },

    setPlanning(on) {
      planning = on
      order({ type: 'plan', on })
    },

    answer(id, { type }) {
      atDenial = type === 'deny'
      const optionId = optionOf(asks.get(id)?.options ?? [], type === 'approve' ? 'allow_once' : 'reject_once')
      order({ type: 'answer', id, optionId })
    },

    interrupt() {
      if (prompts.length === 0) return
      prompts.length = 1
      interrupting = true
      order({ type: 'cancel' })
    },

    exited() {
      if (prompts.length > 0) spending.onTurnEnded(model, {})
    },

    isSubagentCall: () => false,
  }
}
