// A person's shell or editor runs git in a task's folder unasked and unconfined, as for a prompt or a list of changes.
// That git goes on into every repository that it finds there, and does what their configuration says.
import { dirname, join, resolve } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { entryAt, isUnder, realOf, textAt } from '../os/paths.ts'
import { runProgram, withSystemPath } from '../os/program.ts'
import { restoreConfig } from './checkout.ts'
import type { Context } from './context.ts'
import { formatConfig } from './git-config.ts'
import { readInside, removeInside, writeInside } from './git-dir.ts'
import type { Worktree } from './records.ts'

/** What a repository needs to be itself. None of it names a program or another file of settings. */
const HARMLESS = [
  /^core\.(repositoryformatversion|bare|worktree|filemode|ignorecase|symlinks|precomposeunicode|autocrlf|eol)$/,
  /^(extensions\.(objectformat|refstorage)|user\.(name|email))$/,
  /^(remote\..*\.(url|fetch)|branch\..*\.(remote|merge)|submodule\..*\.(url|active))$/,
]

/** A folder of hooks may be among the project's files, as Husky's is. */
const NO_HOOKS = [
  { key: 'core.hookspath', value: '/dev/null' },
  { key: 'core.fsmonitor', value: 'false' },
]

async function disarmGitDir({ git }: Context, gitDir: string): Promise<void> {
  const input = readInside(gitDir, 'config')
  const { stdout } = await git.attempt(['config', '--file', '-', '--no-includes', '--list', '-z'], { input })
  const kept = Array.from(stdout.toString().matchAll(/([^\0\n]*)\n([^\0]*)\0/g), ([, key = '', value = '']) => ({
    key,
    value,
  })).filter(({ key }) => HARMLESS.some((pattern) => pattern.test(key)))
  writeInside(gitDir, 'config', formatConfig([...kept, ...NO_HOOKS]))
  removeInside(gitDir, 'commondir', 'config.worktree')
}

/** Leaves no git setting or hook in a worktree that an agent could have written. The next run gets its hooks back. */
export async function disarm(context: Context, worktree: Worktree): Promise<void> {
  const { path, gitDir, commonGitDir } = worktree
  restoreConfig(context, worktree)
  writeInside(gitDir, 'config', readInside(gitDir, 'config') + formatConfig(NO_HOOKS))
  const how = { cwd: path, env: withSystemPath(context.env), signal: context.signal }
  const { code, stdout, stderr } = await runProgram('find', [path, '-iname', '.git', '-prune', '-print0'], how)
  // A folder that cannot be listed can still be entered.
  if (code !== 0) throw new ProblemError('worktreeFailed', undefined, stderr)
  for (const entry of stdout
    .toString()
    .split('\0')
    .filter((entry) => entry && entry !== gitDir)) {
    const named = /^gitdir: (.*)/.exec(textAt(entry))?.[1]
    const target = realOf(named ? resolve(dirname(entry), named) : entry)
    if (isUnder(path, target) && entryAt(target)?.isDirectory()) {
      if (target !== gitDir) await disarmGitDir(context, target)
    } else if (!isUnder(join(commonGitDir, 'worktrees'), target)) {
      // It only points somewhere, and that may be a temporary folder of the agent's.
      removeInside(dirname(entry), '.git')
    }
  }
}
