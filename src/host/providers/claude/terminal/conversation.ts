import { TOLD_LENGTH } from '../../../../protocol/keeper.ts'
import { summarize } from '../../display.ts'
import { problemOf } from '../../failures.ts'
import { asNumber, asObject, asText, type Json, parseObject } from '../../json.ts'
import type { TerminalConversation, TerminalWire } from '../../terminal-provider.ts'
import { failureOf, summaryOf } from '../messages.ts'
import { product } from '../product.ts'
import { createDialogs } from './dialogs.ts'
import { ESCAPE, isEchoOf, keysFor, withoutWrapping } from './typing.ts'

/** Keys that have had no effect by now never will, and hold up the next message no longer. */
const TYPING_LIMIT_MS = 1500
const TURN_ENDS = ['Stop', 'StopFailure', 'Interrupt']

/** Identifies one call of a tool across its two hooks, even if the keeper has shortened one of them. */
const callOf = ({ agent_id, tool_name, tool_input }: Json) =>
  JSON.stringify([agent_id, tool_name, tool_input], (_, value) =>
    typeof value === 'string' ? value.slice(0, TOLD_LENGTH) : value,
  )

/** Claude Code's terminal UI, by its hooks and its registry entry. */
export function converse(setup: Json, wire: TerminalWire): TerminalConversation {
  const cwd = asText(setup.cwd)
  const dialogs = createDialogs(cwd, wire)
  const tools = new Map<string, { agent: string; call: string; description: string }>()
  const subagents = new Set<string>()
  const unconfirmed = new Map<string, string>()
  let [hooked, registered, takesKeys] = [false, false, false]
  let activity: 'working' | 'idle' | 'unclear' = 'unclear'
  /** When a message was typed, until Claude Code shows that it has dealt with the keys. */
  let typedAt = 0
  let promptedAt = 0

  function endTools(agent: string, at: number, which = (_: string) => true) {
    for (const [id, tool] of tools) {
      if (tool.agent === agent && which(id) && tools.delete(id)) wire.emit({ type: 'tool-ended', id, ok: true })
    }
    dialogs.close(at, (ask) => ask.agent === agent && which(ask.toolUseId ?? ''))
  }

  function endSubagent(id: string, at: number) {
    endTools(id, at)
    if (subagents.delete(id)) wire.emit({ type: 'subagent-ended', id })
  }

  function become(type: typeof activity) {
    activity = type
    wire.emit({ type })
  }

  function rest(at: number) {
    for (const id of subagents) endSubagent(id, at)
    endTools('', at)
    become('idle')
  }

  function endTurn(at: number) {
    endTools('', at)
    // Only the registry knows whether another hook or a queued message keeps it going.
    if (!registered && subagents.size === 0) rest(at)
  }

  function onPrompt(prompt: string, at: number) {
    become('working')
    ;[typedAt, promptedAt] = [0, at]
    if (prompt.startsWith('<task-notification>')) return
    wire.task(withoutWrapping(prompt))
    const [id] = [...unconfirmed].find(([, text]) => isEchoOf(text, prompt)) ?? []
    if (id !== undefined && unconfirmed.delete(id)) wire.delivery(id, 'delivered')
  }

  function onTool(hook: Json, agent: string) {
    const [id, input] = [asText(hook.tool_use_id), asObject(hook.tool_input)]
    tools.set(id, {
      agent,
      call: callOf(hook),
      description: hook.tool_name === 'Agent' ? asText(input.description) : '',
    })
    const name = asText(hook.tool_name).replace(/^mcp__.+?__/, '')
    const tool = { id, name, summary: summarize(summaryOf(input, cwd)), ...(agent && { subagentId: agent }) }
    wire.emit({ type: 'tool-started', tool })
  }

  function onSubagent(id: string, type: string) {
    const parent = [...tools.values()].find(({ description }) => description)
    subagents.add(id)
    wire.emit({ type: 'subagent-started', id, description: summarize(parent?.description ?? type) })
    if (parent) parent.description = ''
  }

  function onHook(hook: Json, call: number | undefined, at: number) {
    const agent = asText(hook.agent_id)
    const words = asText(hook.last_assistant_message)
    // Nobody may be asked to approve what could not be read.
    if (!hook.hook_event_name) return become('unclear')
    hooked = true
    wire.ready()
    wire.emit({ type: 'info', providerSessionId: asText(hook.session_id) || undefined })
    if (call !== undefined)
      return dialogs.open(call, hook, [...tools].find(([, it]) => it.call === callOf(hook))?.[0], at)
    switch (hook.hook_event_name) {
      case 'UserPromptSubmit':
        return onPrompt(asText(hook.prompt), at)
      case 'PreToolUse':
        return onTool(hook, agent)
      case 'PostToolUse':
      case 'PostToolUseFailure':
        return endTools(agent, at, (id) => id === hook.tool_use_id)
      case 'PostToolBatch':
        return endTools(agent, at)
      case 'SubagentStart':
        return onSubagent(agent, asText(hook.agent_type))
      case 'SubagentStop':
        return endSubagent(agent, at)
    }
    if (!TURN_ENDS.includes(asText(hook.hook_event_name))) return
    if (agent) return endSubagent(agent, at)
    if (hook.hook_event_name === 'StopFailure') {
      const failure = failureOf(
        { result: words, api_error_status: Number(/Error: (\d{3})/.exec(words)?.[1]) },
        asText(hook.error),
      )
      wire.emit({ type: 'failed', problem: problemOf(product, failure, { detail: words }) })
    } else if (words) wire.emit({ type: 'text', text: words })
    endTurn(at)
  }

  return {
    receive(entry) {
      if (entry.type === 'hook') onHook(parseObject(entry.body), entry.call, entry.at)
      if (entry.type === 'hook-ended') dialogs.onHookEnded(entry.call, entry.answered, entry.at)
      if (entry.type === 'wrote' && entry.key.startsWith('paste:')) typedAt = entry.at
    },

    signal({ status, waitingFor, statusUpdatedAt, sessionId, heldMs, settled }, at) {
      const stamp = asNumber(statusUpdatedAt)
      takesKeys = settled === true && status !== 'waiting'
      if (stamp < promptedAt) return
      ;[registered, typedAt] = [true, 0]
      wire.ready()
      wire.emit({ type: 'info', providerSessionId: asText(sessionId) })
      if (status === 'waiting') dialogs.onWaiting(asText(waitingFor), stamp, at, asNumber(heldMs) > 0)
      else dialogs.onMovedOn(status === 'busy', stamp)
      if (status === 'idle' || status === 'shell') rest(stamp)
      // A late `busy` must not clear the failure of its own turn.
      else if (status === 'busy' && activity !== 'working') become('working')
      else if (status !== 'busy' && status !== 'waiting') become('unclear')
    },

    offer({ id, text }, at) {
      // A permission dialog follows the PreToolUse hook, so none can come while the model is only thinking.
      const safe = activity === 'idle' || (hooked && ![...tools.values()].some(({ agent }) => !agent))
      if (!safe || (registered && !takesKeys) || at < typedAt + TYPING_LIMIT_MS || dialogs.isOpen()) return
      unconfirmed.set(id, text)
      wire.paste(id, keysFor(text))
    },

    answer: dialogs.answer,
    interrupt: () => wire.press(ESCAPE),
    source: () => (hooked && activity !== 'idle' ? 'hooks' : registered ? 'registry' : 'process'),
  }
}
