import * as z from 'zod'
import { Cleaning, Storage } from '../storage-shapes.ts'
import { call } from './call.ts'

export const storage = {
  /** The worktrees and unpushed branches on the caller's own machines that are connected. */
  list: call(Storage),
  /** Removes the idle worktrees whose work is all on a branch, or those of them that are in `paths`. Branches stay. */
  clean: call(Cleaning).input(z.object({ paths: z.array(z.string()).optional() })),
}
