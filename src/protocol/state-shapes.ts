import * as z from 'zod'
import { BillingSource } from './provider-shapes.ts'
import { SessionRequest, ToolUse, Usage } from './session-events.ts'
import { number, Problem, text, time } from './shape.ts'

export const SessionStatus = z.enum(['working', 'needs-help', 'resting', 'done', 'error', 'unknown'])
export type SessionStatus = z.infer<typeof SessionStatus>

export const SessionState = z.object({
  status: SessionStatus,
  /** When the status last changed. */
  since: time,
  /** The provider's last word on its activity, from which the status follows. */
  activity: z.enum(['unknown', 'working', 'idle', 'exited']),
  providerSessionId: text.nullable(),
  model: text.nullable(),
  billing: BillingSource.nullable(),
  /** Tools in progress, oldest first. */
  tools: z.array(ToolUse),
  toolCount: number,
  requests: z.array(SessionRequest),
  subagents: z.array(z.object({ id: text, description: text })),
  /** The commands that run in the background. Absent until there has been one. */
  background: z.array(z.object({ id: text, description: text })).optional(),
  usage: Usage.nullable(),
  /** How many tokens the model's context holds, and can hold. Absent until the provider has said. */
  context: z.object({ used: number, size: number }).optional(),
  /** Why the provider is retrying its model request, while it is. */
  retrying: text.nullable(),
  /** The end of the text that the agent is writing right now. */
  typing: text,
  problem: Problem.nullable(),
  /** While the status is unknown: the one before, which held until `since`. */
  lastKnown: SessionStatus.nullable(),
})
export type SessionState = z.infer<typeof SessionState>
