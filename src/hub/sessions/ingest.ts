import type { EventBatch, SessionEvent } from '../../protocol/session-events.ts'
import { reduceSession, type SessionState } from '../../protocol/session-state.ts'
import { mirrorRequests } from '../desk/mirror.ts'
import { askerOfRun } from '../desk/requests.ts'
import { getRun, type RunRecord, updateRun } from '../runs/records.ts'
import type { Tx } from '../store/store.ts'
import { addEntries } from '../transcripts/entries.ts'
import { recordSpend, spentSince } from '../usage/spend.ts'
import { recordRunBuddy } from '../village/run-buddy.ts'
import { type SessionRecord, saveSession } from './records.ts'

type Turn = Pick<RunRecord, 'turn' | 'closingText'>

function followTurn({ turn, closingText }: Turn, event: SessionEvent): Turn {
  if (turn === 'over') return { turn, closingText }
  switch (event.type) {
    case 'working':
      return { turn: 'working', closingText }
    case 'idle':
      return { turn: turn === 'working' ? 'over' : turn, closingText }
    case 'exited':
      // What an agent was saying when its process ended is no reply.
      return { turn: 'over', closingText: null }
    case 'text':
      return { turn, closingText: event.subagentId ? closingText : event.text.trim() || closingText }
    case 'tool-started':
      return { turn, closingText: event.tool.subagentId ? closingText : null }
    default:
      return { turn, closingText }
  }
}

/** A session's state with the totals of this run alone. */
const shareOf = ({ before }: RunRecord, state: SessionState): SessionState => ({
  ...state,
  toolCount: state.toolCount - before.toolCount,
  usage: state.usage && spentSince(before.usage, state.usage),
})

/** Applies a batch to a session, its run and the desk, unless it has been applied before. */
export async function ingest(tx: Tx, session: SessionRecord, { cursor, at, events }: EventBatch): Promise<void> {
  if (cursor <= session.cursor) return
  const state = events.reduce((state, event) => reduceSession(state, event, at), session.state)
  const next = { ...session, cursor, state }
  await saveSession(tx, next)
  const before = await getRun(tx.db, session.runId)
  const turn = events.reduce<Turn>(followTurn, { turn: before.turn, closingText: before.closingText })
  const entryCount = before.entryCount + (await addEntries(tx, before.id, at, events))
  const run = await updateRun(tx, before.id, { ...turn, entryCount, session: shareOf(before, state) })
  if (state.usage && state.usage !== session.state.usage)
    await recordSpend(tx, run, at, session.state.usage, state.usage)
  if (events.every(({ type }) => type === 'typing')) return
  await recordRunBuddy(tx, next, run)
  if (session.state.requests.length > 0 || state.requests.length > 0) await mirrorRequests(tx, askerOfRun(run), state)
}
