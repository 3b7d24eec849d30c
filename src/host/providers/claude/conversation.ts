import { hash } from 'node:crypto'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { claudeAllowance } from '../allowance.ts'
import { atEdge, denialOf, UNATTENDED } from '../answers.ts'
import { summarize } from '../display.ts'
import { problemOf } from '../failures.ts'
import { asNumber, asObject, asObjects, asText, type Json } from '../json.ts'
import { type Conversation, TOOL_TIMEOUT_MS, type Wire } from '../provider.ts'
import { edgeOf } from './edges.ts'
import { followOwnSetup } from './loaded.ts'
import { billingOf, eventsOf, failureOf } from './messages.ts'
import { followPlanMode } from './plan-mode.ts'
import { product } from './product.ts'
import { fileOf, toDecision, toRequest } from './requests.ts'
import { followSpending } from './spending.ts'

/** Commands that run in the background are tasks too. */
const isSubagent = (task: Json) => asText(task.task_type).endsWith('agent')

/** Claude Code knows a message by a UUID, and a replay must give it the same one. */
const uuidOf = (key: string) => hash('sha256', key).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')

/** Claude Code's stream-json protocol. */
export function converse(setup: Json, wire: Wire): Conversation {
  const worktree = asText(setup.worktree)
  const requests = new Map<string, Json>()
  /** Task ids, by the tool call that started each. */
  const subagents = new Map<string, string>()
  const callsBySubagent = new Map<string, boolean>()
  const background = new Set<string>()
  /** The receipts that are due, by their message's UUID. */
  const receipts = new Map<unknown, string>()
  const turn = { error: '', resetsAt: 0 }
  let model = ''
  let interrupts = 0
  let work: 'none' | 'wanted' | 'interrupted' = 'none'

  const control = (request_id: string, request: Json) => wire.send({ type: 'control_request', request_id, request })
  const respond = (response: Json) => wire.send({ type: 'control_response', response })
  const spending = followSpending(wire, control)
  const planMode = followPlanMode(setup, wire, { control, respond })
  const own = followOwnSetup(setup, wire)

  const sendInterrupt = () => control(`interrupt-${++interrupts}`, { subtype: 'interrupt', cancel_queued: true })

  function close(id: string) {
    if (requests.delete(id)) wire.emit({ type: 'request-closed', id })
  }

  function onRequest(id: string, request: Json) {
    if (planMode.answers(id, request)) return
    const plan = planMode.requestOf(id, request)
    if (plan) {
      requests.set(id, request)
      return wire.emit({ type: 'request-opened', request: plan })
    }
    if (request.subtype !== 'can_use_tool') {
      return respond({ subtype: 'error', request_id: id, error: 'Nobody can answer this here.' })
    }
    const asked = (content: string | null) => atEdge(toRequest(id, request, worktree, content), edgeOf(request, setup))
    if (!setup.asks) {
      wire.emit(denialOf(asked(null)))
      return respond({ subtype: 'success', request_id: id, response: toDecision(request, UNATTENDED) })
    }
    requests.set(id, request)
    const open = (content: string | null) => {
      if (requests.has(id)) wire.emit({ type: 'request-opened', request: asked(content) })
    }
    if (fileOf(request)) wire.readFile(fileOf(request), open)
    else open(null)
  }

  function onResponse({ request_id: id, response, error }: Json) {
    const { account, errors, added } = asObject(response)
    if (id === 'initialize') {
      const billing = billingOf(asObject(account))
      if (billing === 'subscription') spending.onSubscription()
      return wire.emit({ type: 'info', billing })
    }
    // Claude Code echoes an answer once it has taken it in.
    if (id !== 'tools') return close(asText(id))
    const detail = asText(error) || asText(asObject(errors)[TOOL_SERVER])
    if (detail || !Array.isArray(added) || !added.includes(TOOL_SERVER)) {
      return wire.abort(problemOf(product, 'toolsUnavailable', { detail }))
    }
    if (setup.resumes) spending.leaveOutEarlier(wire.ready)
    else wire.ready()
  }

  function onBackground(commands: Json[]) {
    const running = new Map(commands.map((task) => [asText(task.task_id), summarize(asText(task.description))]))
    for (const id of background) {
      if (!running.has(id) && background.delete(id)) wire.emit({ type: 'background-ended', id })
    }
    for (const [id, description] of running) {
      if (!background.has(id)) wire.emit({ type: 'background-started', id, description })
      background.add(id)
    }
  }

  function onSystem(message: Json) {
    switch (message.subtype) {
      case 'init':
        // An interrupt that comes just before a turn begins is acknowledged and then lost.
        if (work === 'interrupted') sendInterrupt()
        model = asText(message.model)
        return wire.emit({ type: 'info', providerSessionId: asText(message.session_id), model })
      case 'session_state_changed':
        if (message.state === 'running') return wire.emit({ type: 'working' })
        // The request itself comes as a message of its own.
        if (message.state === 'requires_action') return
        if (message.state !== 'idle') return wire.emit({ type: 'unclear' })
        work = 'none'
        return wire.emit({ type: 'idle' })
      case 'api_retry':
        return wire.emit({ type: 'retrying', cause: [message.error_status, message.error].filter(Boolean).join(' ') })
      case 'task_started':
        if (!isSubagent(message)) return
        subagents.set(asText(message.tool_use_id), asText(message.task_id))
        return wire.emit({
          type: 'subagent-started',
          id: asText(message.task_id),
          description: asText(message.description),
        })
      case 'background_tasks_changed':
        return onBackground(asObjects(message.tasks).filter((task) => !isSubagent(task)))
      case 'task_notification':
        return wire.emit({ type: 'subagent-ended', id: asText(message.task_id) })
    }
  }

  function onChat(message: Json) {
    const parent = asText(message.parent_tool_use_id)
    // An API error arrives as if it were a message from the model.
    if (message.error || message.is_api_error_message) {
      if (!parent) turn.error = asText(message.error)
      return
    }
    for (const event of eventsOf(message, worktree, parent && (subagents.get(parent) ?? parent))) {
      if (event.type === 'tool-started') callsBySubagent.set(event.tool.id, parent !== '')
      if (event.type === 'tool-ended') {
        for (const [id, request] of requests) if (request.tool_use_id === event.id) close(id)
      }
      wire.emit(event)
    }
  }

  function onReceipt({ command_uuid: uuid, state }: Json) {
    const key = state === 'started' && receipts.get(uuid)
    if (key && receipts.delete(uuid)) wire.emit({ type: 'read', key })
  }

  function onResult(result: Json) {
    // Only some versions name the reason.
    if (setup.resumes && /^No conversation found/.test(String(result.errors))) {
      return wire.abort(problemOf(product, 'conversationGone'))
    }
    if (asText(result.terminal_reason).startsWith('aborted')) wire.emit({ type: 'turn-ended', outcome: 'interrupted' })
    else if (!result.is_error) wire.emit({ type: 'turn-ended', outcome: 'completed' })
    else {
      const detail = asText(result.result) || (Array.isArray(result.errors) ? result.errors.join('\n') : '')
      const problem = problemOf(product, failureOf(result, turn.error), { detail, model, resetsAt: turn.resetsAt })
      wire.emit({ type: 'failed', problem })
    }
    turn.error = ''
  }

  return {
    open(tools) {
      control('initialize', { subtype: 'initialize' })
      // Sent here and not as a flag, so that the token is in neither the arguments nor the environment.
      const server = { type: 'http', ...tools, alwaysLoad: true, timeout: TOOL_TIMEOUT_MS }
      control('tools', { subtype: 'mcp_set_servers', servers: { [TOOL_SERVER]: server } })
    },

    receive(message) {
      spending.receive(message)
      own.receive(message)
      switch (message.type) {
        case 'system':
          return onSystem(message)
        case 'assistant':
        case 'user':
          return onChat(message)
        case 'stream_event': {
          const text = asText(asObject(asObject(message.event).delta).text)
          return text && !message.parent_tool_use_id ? wire.emit({ type: 'typing', text }) : undefined
        }
        case 'result':
          return onResult(message)
        case 'command_lifecycle':
          return onReceipt(message)
        case 'control_request':
          return onRequest(asText(message.request_id), asObject(message.request))
        case 'control_response':
          planMode.onResponse(asObject(message.response))
          return onResponse(asObject(message.response))
        case 'control_cancel_request':
          return close(asText(message.request_id))
        case 'rate_limit_event': {
          const { status, resetsAt } = asObject(message.rate_limit_info)
          turn.resetsAt = status === 'rejected' ? asNumber(resetsAt) : 0
          for (const event of claudeAllowance(asObject(message.rate_limit_info), turn.resetsAt)) wire.emit(event)
        }
      }
    },

    prompt(prompt) {
      const { receipt } = prompt
      work = 'wanted'
      const uuid = receipt && uuidOf(receipt)
      if (receipt) receipts.set(uuid, receipt)
      wire.send({ ...own.messageOf(prompt), uuid })
    },

    setPlanning: planMode.set,

    answer(id, answer) {
      if (answer.type === 'approve') planMode.noteApproval(requests.get(id) ?? {})
      respond({ subtype: 'success', request_id: id, response: toDecision(requests.get(id) ?? {}, answer) })
    },

    interrupt() {
      if (work === 'wanted') work = 'interrupted'
      sendInterrupt()
      // An interrupt leaves these running.
      for (const task_id of background) control(`stop-${task_id}`, { subtype: 'stop_task', task_id })
    },

    isSubagentCall: (meta) => callsBySubagent.get(asText(meta['claudecode/toolUseId'])),
  }
}
