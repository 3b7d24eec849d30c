import type { Problem } from './problem.ts'

export const providerNames = { claude: 'Claude Code', codex: 'Codex', acp: 'ACP agent' } as const
export type ProviderId = keyof typeof providerNames
export const providerIds = Object.keys(providerNames) as ProviderId[]

/** Each names a `Policy`. */
export const permissionLevels = ['sandbox', 'ask', 'read', 'edit', 'run'] as const
export type PermissionLevel = (typeof permissionLevels)[number]

/** The levels that a provider can enforce. An ACP agent takes no policy from its client. */
export const levelsOf = (provider: ProviderId): PermissionLevel[] =>
  provider === 'acp' ? ['ask'] : [...permissionLevels]

/** `fresh` starts a session for each mention; `resident` keeps one open between mentions. */
export const memoryModes = ['fresh', 'resident'] as const
export type MemoryMode = (typeof memoryModes)[number]

/** What pays for the model. `auto` takes the CLI's subscription when it has one; `key` insists on an API key. */
export const billingChoices = ['auto', 'key'] as const
export type BillingChoice = (typeof billingChoices)[number]
export type BillingSource = 'subscription' | 'key' | 'other'

/** What a host found out about one CLI. For ACP it is about THORP_ACP_COMMAND; an agent can bring its own command. */
export interface ProviderStatus {
  id: ProviderId
  /** The product's name, such as Claude Code. */
  name: string
  state: 'ready' | 'signed-out' | 'missing' | 'broken' | 'outdated'
  path: string | null
  version: string | null
  /** Every source that is signed in, the one that `auto` takes first. */
  billing: BillingSource[]
  /** The permission levels that the provider can enforce. */
  levels: PermissionLevel[]
  /** Why no sandbox can start on the host, for a provider that would use one. */
  noSandbox: Problem | null
  /** What the provider cannot promise. */
  caveats: Problem[]
  installCommand: string
  signInCommand: string
  /** Why it is not ready; for a missing CLI, the detail lists where Thorp looked. */
  problem: Problem | null
}
