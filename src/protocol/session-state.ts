import type { SessionEvent } from './session-events.ts'
import type { SessionState, SessionStatus } from './state-shapes.ts'

export type * from './state-shapes.ts'

export const initialSession = (at: number): SessionState => ({
  status: 'unknown',
  since: at,
  activity: 'unknown',
  providerSessionId: null,
  model: null,
  billing: null,
  tools: [],
  toolCount: 0,
  requests: [],
  subagents: [],
  usage: null,
  retrying: null,
  typing: '',
  problem: null,
  lastKnown: null,
})

const TYPING_LENGTH = 4000

/** Events after which nothing is half written. */
const ENDS_TYPING = new Set(['working', 'idle', 'unclear', 'retrying', 'turn-ended', 'failed', 'exited'])

const without = <T extends { id: string }>(items: T[], id: string) => items.filter((item) => item.id !== id)

function changeFor(state: SessionState, event: SessionEvent): Partial<SessionState> {
  switch (event.type) {
    case 'info':
      return {
        providerSessionId: event.providerSessionId ?? state.providerSessionId,
        model: event.model ?? state.model,
        billing: event.billing ?? state.billing,
      }
    case 'working':
      return { activity: 'working', problem: null }
    case 'idle':
      return { activity: 'idle', tools: [], retrying: null }
    case 'unclear':
      return { activity: 'unknown', tools: [], retrying: null }
    case 'prompt':
    case 'allowance':
    case 'read':
    case 'denied':
    case 'loaded':
      return {}
    case 'typing':
      return {
        typing: (state.typing + event.text).slice(-TYPING_LENGTH).replace(/^[\udc00-\udfff]/, ''),
        retrying: null,
      }
    case 'retrying':
      return { retrying: event.cause }
    case 'text':
      return event.subagentId ? {} : { typing: '', retrying: null }
    case 'tool-started':
      return {
        tools: [...without(state.tools, event.tool.id), event.tool],
        toolCount: state.toolCount + 1,
        retrying: null,
      }
    case 'tool-ended':
      return { tools: without(state.tools, event.id) }
    case 'request-opened':
      return state.requests.some(({ id }) => id === event.request.id)
        ? {}
        : { requests: [...state.requests, event.request] }
    case 'request-closed':
      return { requests: without(state.requests, event.id) }
    case 'subagent-started':
      return { subagents: [...without(state.subagents, event.id), { id: event.id, description: event.description }] }
    case 'subagent-ended':
      return {
        subagents: without(state.subagents, event.id),
        tools: state.tools.filter((tool) => tool.subagentId !== event.id),
        requests: state.requests.filter((request) => request.subagentId !== event.id),
      }
    case 'background-started': {
      const { id, description } = event
      return { background: [...without(state.background ?? [], id), { id, description }] }
    }
    case 'background-ended':
      return { background: without(state.background ?? [], event.id) }
    case 'usage':
      return { usage: event.usage }
    case 'context':
      return { context: { used: event.used, size: event.size } }
    case 'turn-ended':
      return { tools: state.tools.filter((tool) => tool.subagentId), retrying: null }
    case 'failed':
      return { problem: event.problem, retrying: null }
    case 'exited':
      return {
        activity: 'exited',
        tools: [],
        requests: [],
        subagents: [],
        ...(state.background && { background: [] }),
        retrying: null,
        problem: state.problem ?? event.problem ?? null,
      }
  }
}

function statusOf({ activity, requests, problem }: SessionState): SessionStatus {
  if (requests.length > 0) return 'needs-help'
  if (problem) return 'error'
  return ({ unknown: 'unknown', working: 'working', idle: 'resting', exited: 'done' } as const)[activity]
}

/** The state as it is shown once a person has dismissed its failure. */
export function withoutProblem(state: SessionState): SessionState {
  const cleared = { ...state, problem: null }
  return { ...cleared, status: statusOf(cleared) }
}

/** The one reducer. It has no clock of its own, so silence never changes a state. */
export function reduceSession(state: SessionState, event: SessionEvent, at: number): SessionState {
  if (state.activity === 'exited') return state
  const next = { ...state, ...changeFor(state, event), ...(ENDS_TYPING.has(event.type) && { typing: '' }) }
  const status = statusOf(next)
  if (status === state.status) return next
  return { ...next, status, since: at, lastKnown: status === 'unknown' ? state.status : null }
}
