import { basename, join } from 'node:path'
import { projectOf } from '../git/project.ts'
import { locate } from '../git/repository.ts'
import type { Context } from '../worktrees/context.ts'
import type { Worktree } from '../worktrees/records.ts'

/** A terminal session's worktree has no record, so this builds an equivalent one, with no setup. */
export async function terminalWorktree({ git }: Context, path: string): Promise<Worktree> {
  const { commonGitDir } = await locate(git, path)
  const gitDir = await git.with({ cwd: path }).text(['rev-parse', '--absolute-git-dir'])
  return {
    path,
    root: projectOf(path).projectPath,
    commonGitDir,
    subfolder: '',
    // Removal deletes this folder, so it is never taken from what the worktree says of itself.
    gitDir: join(commonGitDir, 'worktrees', basename(gitDir)),
    role: 'saved',
    sourceKey: '',
    commit: '',
    setup: { ignored: [], added: {}, edited: {} },
    included: {},
  }
}
