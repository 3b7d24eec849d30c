import * as z from 'zod'
import { flag, text, texts } from './shape.ts'

/** A part of what a person has set up for their CLI, in their home folder or their checkout. */
export const SetupItem = z.object({
  /** A command counts as a skill. */
  kind: z.enum(['skill', 'agent', 'plugin', 'server', 'hook', 'rules', 'instructions', 'settings']),
  /** `*` stands for all of its kind. */
  name: text,
  /**
   * Why the run did not load it. `closed`: somebody whom the owner does not trust is behind the run. `untrusted`: the
   * owner has not trusted the repository. `readOnly`: the level `read` loads no servers. `unconfined`: it comes from
   * the repository, and would run outside the sandbox. `approves`: it could approve a request without asking.
   * `disabled`: it is turned off in the CLI, or waits there for a review.
   */
  leftOut: z.enum(['closed', 'untrusted', 'readOnly', 'unconfined', 'approves', 'disabled', 'failed']).optional(),
  /** The CLI's own words for a failure. */
  detail: text.optional(),
})
export type SetupItem = z.infer<typeof SetupItem>
export type LeftOut = NonNullable<SetupItem['leftOut']>

/** A skill or command that a mention starts with. */
export const Invocation = z.object({ name: text, args: text })
export type Invocation = z.infer<typeof Invocation>

/** A task's model and effort, where they are not the agent's usual ones. */
export const ModelChoice = z.object({ model: text.optional(), effort: text.optional() })
export type ModelChoice = z.infer<typeof ModelChoice>

/** What an agent's CLI offers in a channel's folder. */
export const Choices = z.object({
  skills: z.array(z.object({ name: text, description: text })),
  models: z.array(z.object({ id: text, name: text, aliases: texts, efforts: texts })),
})
export type Choices = z.infer<typeof Choices>

/** What a checkout has that a fresh worktree would lack, and what its owner has chosen so far. */
export const ProjectProposal = z.object({
  root: text,
  /** From its lock files and submodules. */
  setupCommand: text.nullable(),
  /** How the project tests itself. */
  checkCommand: text.nullable(),
  /** Ignored files such as `.env`, from the top of the repository. */
  files: texts,
  /** Those of them that each worktree gets. */
  included: texts,
  /** Its files with hooks, MCP servers or settings. */
  needingTrust: texts,
  /** Whether Thorp has been told to load those. Trust that was given in a CLI counts too, and is not shown here. */
  trusted: flag,
})
export type ProjectProposal = z.infer<typeof ProjectProposal>

export const Acceptance = z.object({ path: text, trusted: flag.optional(), included: texts.optional() })
