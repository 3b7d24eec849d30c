import * as z from 'zod'
import { flag, texts } from './shape.ts'

/** What an agent may do in one run. The hub decides it, the host checks it, and each provider maps it to its CLI. */
export const Policy = z.object({
  /**
   * What it may do without asking: read, also edit its worktree, also run commands in the sandbox, or run any command.
   */
  reach: z.enum(['read', 'edit', 'sandbox', 'machine']),
  /** What happens to an action that `reach` does not allow. */
  edge: z.enum(['ask', 'deny']),
  /** The hosts that the sandbox reaches besides the package registries. */
  hosts: texts,
  /** The folders that it reads besides its own. */
  folders: texts,
  /** Whether its task's grants apply, and whether people can add more. */
  grants: flag,
  /** Whether it may load its owner's own set-up, such as skills, servers and hooks. */
  ownSetup: flag,
})
export type Policy = z.infer<typeof Policy>
