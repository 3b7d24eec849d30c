import type { PullCommands } from '../../protocol/pulls.ts'
import type { Worktrees } from '../worktrees/worktrees.ts'

export const pullCommands = (worktrees: Worktrees): PullCommands => ({
  pullRequest: ({ runId }) => worktrees.pullRequest(runId),
  merge: (order) => worktrees.merge(order),
})
