import * as z from 'zod'
import { billingChoices, memoryModes, permissionLevels, providerIds } from './provider.ts'
import { Problem, text } from './shape.ts'

export const ProviderId = z.enum(providerIds)

/** A conversation as its provider names it. */
export const Conversation = z.object({
  provider: ProviderId,
  providerSessionId: text,
})
export type Conversation = z.infer<typeof Conversation>

export const PermissionLevel = z.enum(permissionLevels)
export type PermissionLevel = z.infer<typeof PermissionLevel>

export const MemoryMode = z.enum(memoryModes)
export type MemoryMode = z.infer<typeof MemoryMode>

export const BillingChoice = z.enum(billingChoices)
export type BillingChoice = z.infer<typeof BillingChoice>

export const BillingSource = z.enum(['subscription', 'key', 'other'])
export type BillingSource = z.infer<typeof BillingSource>

/** What a host found out about one CLI. For ACP it is about THORP_ACP_COMMAND; an agent can bring its own command. */
export const ProviderStatus = z.object({
  id: ProviderId,
  /** The product's name, such as Claude Code. */
  name: text,
  state: z.enum(['ready', 'signed-out', 'missing', 'broken', 'outdated']),
  path: text.nullable(),
  version: text.nullable(),
  /** Every way of paying that is signed in. The first is the one that `auto` uses. */
  billing: z.array(BillingSource),
  /** The permission levels that the provider can enforce. */
  levels: z.array(PermissionLevel),
  /** Why no sandbox can start on the host, for a provider that would use one. */
  noSandbox: Problem.nullable(),
  /** What the provider cannot promise. */
  caveats: z.array(Problem),
  installCommand: text,
  signInCommand: text,
  /** Why it is not ready; for a missing CLI, the detail lists where Thorp looked. */
  problem: Problem.nullable(),
})
export type ProviderStatus = z.infer<typeof ProviderStatus>
