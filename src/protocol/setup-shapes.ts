import * as z from 'zod'
import { text } from './shape.ts'

/** How far the setup of a worktree has got. */
export const SetupProgress = z.object({
  /** `running`: the setup command, or a part of it. `copying`: packages that were installed before. */
  stage: z.enum(['running', 'copying']),
  /** The last lines that it has printed. */
  output: text,
})
export type SetupProgress = z.infer<typeof SetupProgress>
