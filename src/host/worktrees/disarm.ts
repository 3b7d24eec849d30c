// A person's shell or editor runs git in a task's folder automatically and without a sandbox, such as for a prompt or a
// list of changes. That git enters every repository that it finds there, and obeys its configuration.
import { dirname } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { runProgram, withSystemPath } from '../os/program.ts'
import { restoreConfig } from './checkout.ts'
import type { Context } from './context.ts'
import { formatConfig } from './git-config.ts'
import { readInside, writeInside } from './git-dir.ts'
import { NO_HOOKS, resetRepository } from './nested.ts'
import type { Worktree } from './records.ts'

/** Leaves no git setting or hook in a worktree that an agent could have written. The next run gets its hooks back. */
export async function disarm(context: Context, worktree: Worktree): Promise<void> {
  const { path, gitDir } = worktree
  restoreConfig(context, worktree)
  writeInside(gitDir, 'config', readInside(gitDir, 'config') + formatConfig(NO_HOOKS))
  const how = { cwd: path, env: withSystemPath(context.env), signal: context.signal }
  const { code, stdout, stderr } = await runProgram('find', [path, '-iname', '.git', '-prune', '-print0'], how)
  // A folder that cannot be listed can still be entered.
  if (code !== 0) throw new ProblemError('worktreeFailed', undefined, stderr)
  for (const entry of stdout.toString().split('\0')) {
    if (entry && dirname(entry) !== path) await resetRepository(context, worktree, dirname(entry))
  }
}
