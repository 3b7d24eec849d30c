import * as z from 'zod'
import { flag, text } from './shape.ts'

/** Why a handle in a message wakes nobody. `meant` is the agent here that the writer probably had in mind. */
export const Miss = z.object({
  handle: text,
  reason: z.enum(['quoted', 'elsewhere', 'unknown']),
  /** It is that of an agent that was removed for good. */
  retired: flag.optional(),
  meant: text.optional(),
  /** The name of a person whom they probably had in mind, if no agent fits. */
  meantPerson: text.optional(),
})
export type Miss = z.infer<typeof Miss>
