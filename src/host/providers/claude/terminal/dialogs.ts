import type { Problem } from '../../../../protocol/problem.ts'
import type { Answer, SessionRequest } from '../../../../protocol/session-events.ts'
import { asText, type Json } from '../../json.ts'
import type { TerminalWire } from '../../terminal-provider.ts'
import { product } from '../product.ts'
import { fileOf, toDecision, toRequest } from '../requests.ts'

/** The registry is never this far behind the hooks. */
export const REGISTRY_LAG_MS = 2000

const IN_TERMINAL: Problem = { code: 'terminalDialog', params: { name: product.name } }

interface Ask {
  call: number
  at: number
  asked: Json
  /** Empty for the main agent. */
  agent: string
  toolUseId: string | undefined
  /** The registry has said that it is on the screen. A background sub-agent's is not, while its hook is held. */
  shown: boolean
  request?: SessionRequest
}

/**
 * Tracks what Claude Code is waiting on a person for. A hook opens a request. Only the registry shows that it was
 * approved in the terminal, and the registry is read separately, so an entry counts only if its timestamp is later.
 */
export function createDialogs(cwd: string, wire: TerminalWire) {
  const asks = new Map<string, Ask>()
  let attention: string | undefined
  let lastClosedAt = 0

  function closeAttention() {
    if (attention) wire.emit({ type: 'request-closed', id: attention })
    attention = undefined
  }

  function close(at: number, which: (ask: Ask) => boolean) {
    for (const [id, ask] of asks) {
      if (!which(ask)) continue
      asks.delete(id)
      lastClosedAt = Math.max(lastClosedAt, at)
      wire.emit({ type: 'request-closed', id })
      // Lets go of a hook that an answer in the terminal has left waiting.
      wire.answerHook(ask.call, {})
    }
  }

  /** Until it is `lasting`, a hook may yet say what for. */
  function onWaiting(what: string, stamp: number, seenAt: number, lasting: boolean) {
    if (stamp < lastClosedAt && seenAt < lastClosedAt + REGISTRY_LAG_MS) return
    const all = what === 'dialog open' ? [] : [...asks.values()]
    const ask = all.find(({ agent }) => !agent) ?? all[0]
    if (ask) ask.shown = true
    else if (lasting && !attention) {
      attention = `dialog-${stamp}`
      const request = { id: attention, kind: 'attention', summary: product.name, answerIn: IN_TERMINAL } as const
      wire.emit({ type: 'request-opened', request })
    }
  }

  return {
    close,
    onWaiting,
    isOpen: () => attention !== undefined || asks.size > 0,

    open(call: number, asked: Json, toolUseId: string | undefined, at: number) {
      const id = `call-${call}`
      const input = { tool_name: asked.tool_name, input: asked.tool_input, agent_id: asked.agent_id }
      const ask: Ask = { call, at, asked: input, agent: asText(asked.agent_id), toolUseId, shown: false }
      asks.set(id, ask)
      const show = (content: string | null) => {
        if (!asks.has(id)) return
        ask.request = toRequest(id, input, cwd, content)
        wire.emit({ type: 'request-opened', request: ask.request })
        if (ask.agent || !attention) return
        ask.shown = true
        closeAttention()
      }
      if (fileOf(input)) wire.readFile(fileOf(input), show)
      else show(null)
    },

    onHookEnded(call: number, answered: boolean, at: number) {
      const ask = asks.get(`call-${call}`)
      // With no dialog, or with another behind it, the registry will not change: the end of the hook is the signal.
      const isLast = answered ? !ask?.shown || asks.size > 1 : ask?.agent && !ask.shown
      if (isLast) return close(at, (other) => other === ask)
      if (answered || !ask?.request) return
      wire.emit({ type: 'request-closed', id: ask.request.id })
      wire.emit({ type: 'request-opened', request: { ...ask.request, answerIn: IN_TERMINAL } })
    },

    onMovedOn(busy: boolean, stamp: number) {
      closeAttention()
      const wasShown = (ask: Ask) => ask.shown || (!ask.agent && stamp > ask.at + REGISTRY_LAG_MS)
      close(stamp, (ask) => stamp >= ask.at && (!busy || wasShown(ask)))
    },

    answer(id: string, answer: Answer) {
      const ask = asks.get(id)
      if (!ask) return
      // Input that a hook gives back is checked anew, and one that leaves the sandbox would be asked about again.
      const decision = answer.type === 'approve' ? { behavior: 'allow' } : toDecision(ask.asked, answer)
      wire.answerHook(ask.call, { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } })
    },
  }
}
