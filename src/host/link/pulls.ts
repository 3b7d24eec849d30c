import type { PullCommands } from '../../protocol/pulls.ts'
import type { Worktrees } from '../worktrees/worktrees.ts'

export const pullCommands = (worktrees: Worktrees): PullCommands => worktrees.pulls
