import type { UnpushedBranch } from '../../protocol/storage.ts'
import type { Git } from '../git/git.ts'
import type { MadeBranch } from '../terminals/branches.ts'
import type { Context } from '../worktrees/context.ts'
import type { Line } from '../worktrees/records.ts'

/** Besides the remotes' branches: the base, and what was pushed, whose branch a merge may have deleted since. */
export const elsewhereOf = ({ baseBranch, pushed }: Line): string[] => [
  `refs/heads/${baseBranch}`,
  ...(pushed ? [pushed] : []),
]

/** How many commits `tip` has that are on no remote and not `elsewhere`; none if it is gone. */
export const commitsBeyond = async (git: Git, tip: string, elsewhere: string[]): Promise<number> =>
  Number(await git.text(['rev-list', '--count', '--ignore-missing', tip, '--not', '--remotes', ...elsewhere, '--']))

export async function unpushedBranches({ records, git }: Context, others: MadeBranch[]): Promise<UnpushedBranch[]> {
  const ofRuns = records.lines
    .all()
    .filter(({ tip, pushed }) => tip !== null && tip !== pushed)
    .map((line) => ({ ...line, branch: line.local, elsewhere: elsewhereOf(line) }))
  const branches = new Map<string, UnpushedBranch>()
  for (const { root, commonGitDir, branch, elsewhere } of [...others, ...ofRuns]) {
    const inRepository = git.with({ cwd: root, env: { GIT_DIR: commonGitDir } })
    // A repository that has been moved or deleted has no branches to list.
    const commits = await commitsBeyond(inRepository, `refs/heads/${branch}`, elsewhere).catch(() => 0)
    if (commits > 0) branches.set(`${commonGitDir} ${branch}`, { repo: root, branch, commits })
  }
  return [...branches.values()]
}
