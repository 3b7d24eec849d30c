import { ProblemError } from '../../protocol/problem.ts'
import type { ToolCall, ToolResult } from '../../protocol/tools.ts'
import { listAgents } from '../agents/agents.ts'
import { getRun } from '../runs/records.ts'
import type { SessionRecord } from '../sessions/records.ts'
import type { Tx } from '../store/store.ts'
import type { Caller } from './caller.ts'
import { channelHistory } from './channel-history.ts'
import { channelPost } from './channel-post.ts'

function dispatch(caller: Caller, call: ToolCall): Promise<ToolResult> {
  switch (call.name) {
    case 'channel_post':
      return channelPost(caller, call.input)
    case 'channel_history':
      return channelHistory(caller, call.input)
  }
}

/** Carries out a session's call of one of Thorp's tools, with the rights of the run that it is working on. */
export async function callTool(tx: Tx, session: SessionRecord | undefined, call: ToolCall): Promise<ToolResult> {
  const run = session && (await getRun(tx.db, session.runId))
  if (run?.step !== 'working') return { isError: true, text: 'Your run has ended. End your turn now.' }
  const seats = (await listAgents(tx.db)).filter(({ id }) => id === run.agentId)
  const principal = { type: 'run', channelId: run.channelId, memberOf: seats.map((seat) => seat.channelId) } as const
  try {
    const key = `${run.sessionId}/${call.callId}`
    return await dispatch({ tx, run, principal, key, fromSubagent: call.fromSubagent }, call)
  } catch (error) {
    if (error instanceof ProblemError) return { isError: true, text: error.message }
    throw error
  }
}
