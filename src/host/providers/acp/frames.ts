// What the conversation and the bridge say to each other, one JSON object a line.
import type { RequestPermissionRequest, SessionUpdate, StopReason } from '@agentclientprotocol/sdk'
import type { Problem } from '../../../protocol/problem.ts'

export interface ToolsAddress {
  url: string
  headers: Record<string, string>
}

export type Order =
  | { type: 'open'; cwd: string; model: string; tools: ToolsAddress; resume?: string }
  | { type: 'prompt'; text: string }
  /** Into the agent's mode called `plan`, or back. */
  | { type: 'plan'; on: boolean }
  /** With no option, the request is cancelled. */
  | { type: 'answer'; id: string; optionId?: string }
  | { type: 'cancel' }

export type Report =
  /** Only a session that can be resumed is named. */
  | { type: 'ready'; sessionId?: string; model?: string }
  | { type: 'refused'; problem: Problem }
  | { type: 'update'; update: SessionUpdate }
  | ({ type: 'asked'; id: string } & RequestPermissionRequest)
  /** The agent has its answer, or has withdrawn the request. ACP has no later signal. */
  | { type: 'settled'; id: string }
  | { type: 'stopped'; stopReason: StopReason; usage?: unknown }
  | { type: 'failed'; problem: Problem }
