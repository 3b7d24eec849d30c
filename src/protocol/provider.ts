import type { PermissionLevel } from './provider-shapes.ts'

export type * from './provider-shapes.ts'

export const providerNames = { claude: 'Claude Code', codex: 'Codex', acp: 'ACP agent' } as const
export type ProviderId = keyof typeof providerNames
export const providerIds = Object.keys(providerNames) as ProviderId[]

/** Each names a `Policy`. */
export const permissionLevels = ['sandbox', 'ask', 'read', 'edit', 'run'] as const

/** The levels that a provider can enforce. An ACP agent takes no policy from its client. */
export const levelsOf = (provider: ProviderId): PermissionLevel[] =>
  provider === 'acp' ? ['ask'] : [...permissionLevels]

/** `thread` resumes a task's conversation, `fresh` starts one for each mention, and `resident` keeps a session open. */
export const memoryModes = ['thread', 'fresh', 'resident'] as const

/** What pays for the model. `auto` takes the CLI's subscription when it has one; `key` insists on an API key. */
export const billingChoices = ['auto', 'key'] as const
