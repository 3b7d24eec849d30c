import type { UnpushedBranch } from '../../protocol/storage.ts'
import type { MadeBranch } from '../terminals/branches.ts'
import type { Context } from '../worktrees/context.ts'
import { countUnpushed, elsewhereOf } from '../worktrees/holdings.ts'

export async function unpushedBranches({ records, git }: Context, others: MadeBranch[]): Promise<UnpushedBranch[]> {
  const ofRuns = records.changes.all().flatMap((change) => {
    const own = change.tip !== null && change.tip !== change.pushed ? [change.local] : []
    return [...own, ...(change.sideBranches ?? [])].map((branch) => ({
      ...change,
      branch,
      elsewhere: elsewhereOf(change),
    }))
  })
  const branches = new Map<string, UnpushedBranch>()
  for (const { root, commonGitDir, branch, elsewhere } of [...others, ...ofRuns]) {
    const inRepository = git.with({ cwd: root, env: { GIT_DIR: commonGitDir } })
    // A repository that has been moved or deleted has no branches to list.
    const commits = await countUnpushed(inRepository, `refs/heads/${branch}`, elsewhere).catch(() => 0)
    if (commits > 0) branches.set(`${commonGitDir} ${branch}`, { repo: root, branch, commits })
  }
  return [...branches.values()]
}
