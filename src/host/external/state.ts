import { isDeepStrictEqual } from 'node:util'
import type { SessionEvent } from '../../protocol/session-events.ts'
import { reduceSession, type SessionState } from '../../protocol/session-state.ts'
import type { Observation } from '../providers/finder.ts'

const missingFrom = <T>(others: T[], items: T[]) =>
  items.filter((item) => !others.some((other) => isDeepStrictEqual(item, other)))

/** The events that lead from a state to what has been observed. */
function* eventsTo(state: SessionState, observation: Observation): Generator<SessionEvent> {
  const { providerSessionId, model, activity, problem, tools, requests, subagents } = observation
  yield { type: 'info', providerSessionId, model: model || undefined }
  for (const { id } of missingFrom(subagents, state.subagents)) {
    if (!subagents.some((subagent) => subagent.id === id)) yield { type: 'subagent-ended', id }
  }
  for (const subagent of missingFrom(state.subagents, subagents)) yield { type: 'subagent-started', ...subagent }
  // Work is the one thing that clears a failure.
  if (state.problem && !problem) yield { type: 'working' }
  yield { type: activity }
  if (problem) yield { type: 'failed', problem }
  for (const { id } of missingFrom(tools, state.tools)) yield { type: 'tool-ended', id, ok: true }
  // The reducer forgets tools when it is told of anything but work.
  for (const tool of activity === 'working' ? missingFrom(state.tools, tools) : tools)
    yield { type: 'tool-started', tool }
  for (const { id } of missingFrom(requests, state.requests)) yield { type: 'request-closed', id }
  for (const request of missingFrom(state.requests, requests)) yield { type: 'request-opened', request }
}

/** The events of one observation are applied together, so intermediate statuses are not recorded. */
export function advance(state: SessionState, observation: Observation, at: number): SessionState {
  const next = [...eventsTo(state, observation)].reduce((now, event) => reduceSession(now, event, at), state)
  const toolCount = state.toolCount + missingFrom(state.tools, next.tools).length
  if (next.status === state.status) return { ...next, toolCount, since: state.since, lastKnown: state.lastKnown }
  return { ...next, toolCount, lastKnown: next.status === 'unknown' ? state.status : null }
}
