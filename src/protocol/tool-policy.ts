export type * from './tool-policy-shapes.ts'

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
export const settableTools = Object.keys(defaultToolPolicies) as SettableTool[]

/** An agent can always reply and read its channel. */
export type ToolName = 'channel_post' | 'channel_history' | SettableTool
