import type { Problem } from '../../protocol/problem.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import type { RunRecord } from '../records/runs.ts'

/** The transcript has them all. */
const DENIALS_LISTED = 20

function withDenial(notes: Problem[], summary: string): Problem[] {
  const code = 'deniedUnattended'
  const earlier = notes.find((note) => note.code === code)?.detail?.split('\n') ?? []
  const detail = [...new Set([...earlier, summary])].slice(0, DENIALS_LISTED).join('\n')
  return [{ code, detail }, ...notes.filter((note) => note.code !== code)]
}

/** What one event of its session changes in a run. `state` is the session's, before that event. */
export function progressAt(run: RunRecord, state: SessionState, event: SessionEvent): Partial<RunRecord> {
  if (run.turn === 'over') return {}
  const { running, unheard } = run.background ?? { running: [], unheard: [] }
  const ended = (id: string, among: SessionState['subagents'] = []) => ({
    running: running.filter((other) => other !== id),
    unheard: [...unheard, ...among.filter((work) => work.id === id).map(({ description }) => description)],
  })
  switch (event.type) {
    case 'working':
      // What an agent said when it paused for background work does not count as its reply.
      return { turn: 'working', waitsUntil: undefined, ...(run.turn === 'waiting' && { closingText: null }) }
    case 'idle': {
      if (run.turn !== 'working') return {}
      const mayGoOn = !run.replyId && !run.stop && !state.problem
      // A message that came as the turn ended starts the next one.
      if (mayGoOn && run.unread?.length) return { turn: 'pending' }
      const mayWait = mayGoOn && !run.reminder?.last
      return { turn: mayWait && running.length + unheard.length > 0 ? 'waiting' : 'over' }
    }
    case 'exited':
      // What the agent was saying when its process ended does not count as its reply.
      return { turn: 'over', waitsUntil: undefined, closingText: null }
    case 'text':
      return event.subagentId ? {} : { answered: true, closingText: event.text.trim() || run.closingText }
    case 'tool-started':
      return event.tool.subagentId ? {} : { answered: true, closingText: null }
    case 'read':
      return { unread: run.unread?.filter((id) => id !== event.key), closingText: null }
    case 'allowance':
      return { resetsAt: event.resetsAt ?? undefined }
    case 'denied':
      return { notes: withDenial(run.notes, event.summary) }
    case 'background-started':
      return { background: { running: [...running, event.id], unheard } }
    case 'background-ended':
      return running.includes(event.id) ? { background: ended(event.id, state.background) } : {}
    case 'subagent-ended':
      return { background: ended(event.id, state.subagents) }
    case 'turn-ended':
      return { background: { running, unheard: [] } }
    default:
      return {}
  }
}
