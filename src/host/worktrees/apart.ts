import type { Source } from '../../protocol/git.ts'
import type { Policy } from '../../protocol/policy.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { Repository } from '../git/repository.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import { setHead } from './checkout.ts'
import type { Context } from './context.ts'
import type { Worktree } from './records.ts'
import { listSetupFiles, markSetUp, runSetupAs } from './setup.ts'

/**
 * Sets up a new worktree whose files are not those of the channel's base. They decide what the command does, so it is
 * confined, whatever the agent's level.
 */
export async function setUpApart(
  context: Context,
  repository: Repository,
  given: Worktree,
  { source, policy, taskId }: { taskId: string; source: Source; policy?: Policy },
): Promise<{ worktree: Worktree; warning?: Problem }> {
  const command = source.setupCommand?.trim()
  const { name: branch = '' } = given.branch ?? {}
  const cannotRun = command && (await whyNoSandbox(context.env))
  let worktree = given
  if (command && !cannotRun) {
    const confined = policy && ({ ...policy, reach: 'sandbox' } as const)
    await context.progress.track(taskId, (report) => runSetupAs({ ...context, report }, given, confined, command))
    worktree = { ...worktree, setup: await listSetupFiles(context, repository, worktree) }
    await setHead(context, worktree, `refs/heads/${branch}`)
  }
  markSetUp(context, worktree)
  return { worktree, ...(cannotRun && { warning: { code: 'setupNotRun', params: { branch } } }) }
}
