import { isDeepStrictEqual } from 'node:util'
import type { ChannelSource, SessionSpec } from '../../protocol/link.ts'
import { levelOf } from '../../protocol/policy.ts'
import { settableTools } from '../../protocol/tool-policy.ts'
import type { Hub } from '../core/hub.ts'
import { reachesUngranted } from '../desk/grants.ts'
import { conversationIn, setConversation } from '../records/conversations.ts'
import { findResident, type OpenSession } from '../records/open-sessions.ts'
import { getRun, newestRuns, ofSeat, type RunRecord } from '../records/runs.ts'
import { closeSession } from '../sessions/close.ts'
import type { Db } from '../store/store.ts'
import { instructionsIn } from './brief.ts'

/**
 * The session settings that people chose. The rest are Thorp's own, so an upgrade that changes those closes no session.
 */
function choicesIn(setup: string) {
  const { source, spec }: { source: ChannelSource; spec: SessionSpec } = JSON.parse(setup)
  const tools = settableTools.filter((name) => spec.tools.includes(name))
  return { ...source, ...spec, brief: instructionsIn(spec.brief), tools }
}

function isStartedAs({ setup }: OpenSession, wantedSetup: string): boolean {
  const [started, wanted] = [choicesIn(setup), choicesIn(wantedSetup)]
  if (started.policy) return isDeepStrictEqual(started, wanted)
  // The first release recorded a level, and had fewer choices.
  const now = { ...wanted, permissions: levelOf(wanted.policy) }
  return isDeepStrictEqual(now, { ...now, ...started })
}

/** The agent's open session, if this run can go on in it. One that was started differently is closed. */
export async function usableResident(hub: Hub, run: RunRecord, setup: string): Promise<OpenSession | undefined> {
  const resident = await findResident(hub.store.db, run)
  if (!resident) return undefined
  if (run.resident && isStartedAs(resident, setup) && resident.state.activity !== 'exited') {
    const earlier = await getRun(hub.store.db, resident.runId)
    if (!(await reachesUngranted(hub.store.db, earlier, run))) return resident
    // A CLI cannot be made to forget an allowed host, so its conversation moves to a new session, as after a takeover.
    const conversation = conversationIn(resident, earlier)
    if (conversation)
      await hub.store.write((tx) => setConversation(tx, run.taskId, { ...conversation, fromPerson: true }))
  }
  await closeSession(hub, resident)
  return undefined
}

export async function hadSession(db: Db, run: RunRecord): Promise<boolean> {
  const [last] = await newestRuns(db, 1, (query) => ofSeat(run)(query).where('seq', '<', run.seq))
  return Boolean(last?.resident && last.sessionId)
}
