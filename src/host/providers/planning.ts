import type { Answer, SessionEvent, SessionRequest } from '../../protocol/session-events.ts'
import { summarize } from './display.ts'
import type { Conversation, Wire } from './provider.ts'

export const WHILE_PLANNING = 'Nothing may be changed until the plan is approved. Go on planning by reading.'
const APPROVED = 'Your plan is approved. Carry it out now, then reply with channel_post.'
const SUPERSEDED = 'Not approved yet. Read the new message, then present the whole plan again.'

export const planRequest = (id: string, plan: string): SessionRequest => ({
  id,
  kind: 'plan',
  summary: summarize(plan.trim().replace(/^#+\s*|\n.*/gs, '')),
  plan,
})

const wishFor = (answer: Answer) =>
  `Your plan is not approved. Revise it, and present the whole plan again.\n\n${(answer.type === 'deny' && answer.reason) || ''}`.trim()

const changesSomething = (request: SessionRequest) =>
  request.kind === 'permission' && (request.subject.type === 'edit' || request.subject.type === 'command')

/**
 * Implements "Plan first" for every provider. From a prompt that asks for a plan until one is approved, no edit or
 * command can be approved. A provider may ask for approval of its plan in mid-turn. Otherwise its turn ends with the
 * plan, and the session then waits for the answer instead of going idle.
 */
export function withPlanning(wire: Wire, converse: (wire: Wire) => Conversation): Conversation {
  let planning = false
  /** What the agent said last in this turn, unless that failed or was interrupted. */
  let said = ''
  /** The plan that waits for an answer. It is `held` if its turn has ended. */
  let open: { id: string; held: boolean } | undefined
  let count = 0

  function setPlanning(on: boolean) {
    inner.setPlanning(on)
    planning = on
  }

  function closeHeld(): boolean {
    if (!open?.held) return false
    wire.emit({ type: 'request-closed', id: open.id })
    ;[open, said] = [undefined, '']
    return true
  }

  function onIdle() {
    if (open?.held) return
    if (!said) return wire.emit({ type: 'idle' })
    open = { id: `plan-${++count}`, held: true }
    wire.emit({ type: 'request-opened', request: planRequest(open.id, inner.proposedPlan?.() || said) })
  }

  function emit(event: SessionEvent) {
    if (!planning) return wire.emit(event)
    if (event.type === 'idle') return onIdle()
    if (event.type === 'working') closeHeld()
    if (event.type === 'text' && !event.subagentId) said = event.text
    if (event.type === 'failed' || (event.type === 'turn-ended' && event.outcome === 'interrupted')) said = ''
    if (event.type === 'request-closed' && event.id === open?.id) open = undefined
    if (event.type === 'request-opened') {
      const { request } = event
      if (changesSomething(request)) return inner.answer(request.id, { type: 'deny', reason: WHILE_PLANNING })
      if (request.kind === 'plan') open = { id: request.id, held: false }
    }
    wire.emit(event)
  }

  const inner = converse({ ...wire, emit })

  return {
    ...inner,

    prompt(prompt) {
      said = ''
      closeHeld()
      if (prompt.plan !== undefined) setPlanning(prompt.plan)
      inner.prompt(prompt)
      if (open) inner.answer(open.id, { type: 'deny', reason: SUPERSEDED })
      open = undefined
    },

    answer(id, answer) {
      if (id !== open?.id) return inner.answer(id, answer)
      const approved = answer.type === 'approve'
      if (closeHeld()) {
        if (approved) setPlanning(false)
        return inner.prompt({ context: '', request: approved ? APPROVED : wishFor(answer) })
      }
      ;[open, said] = [undefined, '']
      inner.answer(id, approved ? answer : { type: 'deny', reason: wishFor(answer) })
      if (approved) setPlanning(false)
    },

    interrupt() {
      said = ''
      if (!closeHeld()) return inner.interrupt()
      wire.emit({ type: 'turn-ended', outcome: 'interrupted' })
      wire.emit({ type: 'idle' })
    },
  }
}
