import { ProblemError } from '../../protocol/problem.ts'
import { type ToolCall, type ToolResult, tools } from '../../protocol/tools.ts'
import { boundAgent } from '../agents/bounds.ts'
import type { Hub } from '../core/hub.ts'
import { findSeat } from '../records/agents.ts'
import type { OpenSession } from '../records/open-sessions.ts'
import { principalOfPerson } from '../records/people.ts'
import { getRun } from '../records/runs.ts'
import { actionOf, perform } from './actions.ts'
import { type Caller, callerOf } from './caller.ts'
import { channelHistory } from './channel-history.ts'
import { channelPost } from './channel-post.ts'
import { propose } from './proposals.ts'

const refusal = (text: string): ToolResult => ({ isError: true, text })

async function dispatch(caller: Caller, call: ToolCall): Promise<ToolResult> {
  const post = call.name === 'channel_post' ? call.input : undefined
  // A run has one final reply, and must be able to give it.
  if (!post?.final || call.fromSubagent) caller.hub.rates.count('toolCalls', caller.run.id, post?.text)
  if (call.name === 'channel_post') return channelPost(caller, call)
  if (call.name === 'channel_history') return channelHistory(caller, call.input)

  // The policy is read at each call, so that a change binds a session that is already open.
  const { hub, run } = caller
  if (run.planning && !tools[call.name].readOnly) return refusal('Refused: your plan has not been approved yet.')
  const seat = await findSeat(hub.store.db, run)
  const policy = seat
    ? boundAgent(seat.agent, seat.channel, run, hub.hosts.trusted(run.hostId)).tools[call.name]
    : 'off'
  if (policy === 'off') return refusal('Refused: your owner has turned this tool off. Do not retry.')
  const action = await actionOf(caller, call)
  if (policy === 'allowed')
    return { text: await perform(caller, await principalOfPerson(hub.store.db, run.ownerId), action) }

  // Nobody may be watching the run, so the call does not wait for approval.
  const offered = await hub.store.write((tx) => propose(tx, run.id, action))
  const button = offered ? ' Your reply will carry a button for it.' : ''
  return refusal(`Refused: this needs a person's approval.${button} Say so in your reply, and do not retry.`)
}

/** Carries out a session's call of one of Thorp's tools, with the rights of the run that it is working on. */
export async function callTool(hub: Hub, session: OpenSession | undefined, call: ToolCall): Promise<ToolResult> {
  const run = session && (await getRun(hub.store.db, session.runId))
  if (run?.step !== 'working') return refusal('Your run has ended. End your turn now.')
  return dispatch(await callerOf(hub, run), call).catch((error: unknown) => {
    if (error instanceof ProblemError) return refusal(error.message)
    throw error
  })
}
