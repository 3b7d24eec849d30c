/** `approval`: refused at once in a run, and offered to a person as one action on the reply. */
export const toolPolicies = ['allowed', 'approval', 'off'] as const
export type ToolPolicy = (typeof toolPolicies)[number]

/** Thorp's tools that an owner can set. Those that change something need approval unless the owner says otherwise. */
export const defaultToolPolicies = {
  search: 'allowed',
  channel_members: 'allowed',
  channel_set_topic: 'approval',
  channel_create: 'approval',
  channel_invite: 'approval',
  pull_request_merge: 'approval',
} as const satisfies Record<string, ToolPolicy>

export type SettableTool = keyof typeof defaultToolPolicies
export type ToolPolicies = Record<SettableTool, ToolPolicy>
export const settableTools = Object.keys(defaultToolPolicies) as SettableTool[]

/** An agent can always reply and read its channel. */
export type ToolName = 'channel_post' | 'channel_history' | SettableTool

/** One exact thing that a tool does, with everything looked up, so that what is shown is what is done. */
export type ToolAction =
  | { tool: 'search'; text: string; channel?: string; limit: number }
  | { tool: 'channel_members' }
  | { tool: 'channel_set_topic'; topic: string }
  | { tool: 'channel_create'; name: string; topic: string }
  | { tool: 'channel_invite'; personId: string; name: string }
  /** `runId` is the run that opened the pull request. */
  | { tool: 'pull_request_merge'; runId: string; number: number; url: string; commit: string }

/** An action that was refused to an agent, for a person to carry out. */
export interface Proposal {
  id: string
  action: ToolAction
  /** The name of the person who did it. */
  doneBy: string | null
}
