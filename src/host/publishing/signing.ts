import { type Repository, settingOf } from '../git/repository.ts'
import { type Commit, listCommits, rewrite } from '../git/rewrite.ts'
import type { Context } from '../worktrees/context.ts'
import { replaceCommits, unpushedCommits } from '../worktrees/unpushed.ts'

const signs = async ({ git, settings }: Repository): Promise<boolean> =>
  settingOf(settings, 'commit.gpgsign') !== undefined &&
  (await git.text(['config', '--type=bool', 'commit.gpgsign'])) === 'true'

const sign = ({ git }: Repository, commits: Commit[]) =>
  rewrite(git, commits, ({ isSigned }) => (isSigned ? undefined : {}), { sign: true })

/** Signs the unpushed commits of a run's change, if the person's git signs. Throws `signingFailed`, with nothing changed. */
export async function signUnpushed(context: Context, repository: Repository, runId: string): Promise<void> {
  if (!(await signs(repository))) return
  const commits = await unpushedCommits(context, repository, runId)
  await replaceCommits(context, repository, runId, await sign(repository, commits))
}

/** A commit that is on no branch, with all that it adds to `known` signed as the person's git would. */
export async function signed(repository: Repository, commit: string, known: string[]): Promise<string> {
  if (!(await signs(repository))) return commit
  return (await sign(repository, await listCommits(repository.git, commit, known))).get(commit) ?? commit
}
