import * as z from 'zod'
import { number, text } from './shape.ts'
import { settableTools, toolPolicies } from './tool-policy.ts'

const ToolPolicy = z.enum(toolPolicies)

const SettableTool = z.enum(settableTools)

export const ToolName = z.enum(['channel_post', 'channel_history', ...settableTools])

export const ToolPolicies = z.record(SettableTool, ToolPolicy)
export type ToolPolicies = z.infer<typeof ToolPolicies>

/** One exact thing that a tool does, with everything looked up, so that what is shown is what is done. */
export const ToolAction = z.discriminatedUnion('tool', [
  z.object({ tool: z.literal('search'), text, channel: text.optional(), limit: number }),
  z.object({ tool: z.literal('channel_members') }),
  z.object({ tool: z.literal('channel_set_topic'), topic: text }),
  z.object({ tool: z.literal('channel_create'), name: text, topic: text }),
  z.object({ tool: z.literal('channel_invite'), personId: text, name: text }),
  /** `runId` is the run that opened the pull request. */
  z.object({ tool: z.literal('pull_request_merge'), runId: text, number, url: text, commit: text }),
])
export type ToolAction = z.infer<typeof ToolAction>

/** An action that was refused to an agent, for a person to carry out. */
export const Proposal = z.object({
  id: text,
  action: ToolAction,
  /** The name of the person who did it. */
  doneBy: text.nullable(),
})
export type Proposal = z.infer<typeof Proposal>
