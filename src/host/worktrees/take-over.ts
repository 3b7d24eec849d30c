import { randomUUID } from 'node:crypto'
import type { Handed } from '../../protocol/git.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { hasRemote } from '../git/remotes.ts'
import { newName, takeName } from './branches.ts'
import type { Context } from './context.ts'
import type { Change } from './records.ts'
import { continuation, type Start, type Survey } from './start.ts'
import type { Inspected } from './trust.ts'

const refusal = ({ branch }: Handed) => new ProblemError('handedBranchRefused', { branch: oneLine(branch, 200) })

/** The names come from a hub, and Thorp will push to one of them with this person's sign-in. */
async function checkNames({ git }: Inspected, handed: Handed, { base, refs }: Survey): Promise<void> {
  const { branch, baseBranch } = handed
  for (const name of [branch, baseBranch]) {
    const plain = !/^(-|refs\/|HEAD$|@$)|\0/.test(name)
    if (!plain || (await git.attempt(['check-ref-format', `refs/heads/${name}`])).code !== 0) throw refusal(handed)
  }
  const shared = [baseBranch, base.branch, refs.remoteDefault]
  if (shared.some((name) => name?.toLowerCase() === branch.toLowerCase())) throw refusal(handed)
}

/** Where the work that another host pushed goes on. It has no start once it is merged or closed. */
export async function takeOver(
  context: Context,
  repository: Inspected,
  handed: Handed,
  known: Change | null,
  found: Survey,
): Promise<{ start?: Start; warning?: Problem }> {
  await checkNames(repository, handed, found)
  const { branch, baseBranch } = handed
  const warning = { code: 'handedBranchMissing', params: { branch } } as const
  if (!hasRemote(repository)) return { warning }
  // Without the remote there is no telling what the other host did, so its failure is the run's.
  const heads = found.heads ?? (await context.remotes.recent(repository)).heads

  const number = handed.pullRequest?.number
  if (number !== undefined && !Number.isSafeInteger(number)) throw refusal(handed)
  const asked = number ? context.forges.open(repository).then((forge) => forge.pullRequest(number)) : null
  const status = await asked?.catch(() => null)
  if (status && status.state !== 'open') return {}
  const seen = heads.get(branch)
  if (!seen) return { warning }
  if (status && status.branch !== branch) throw refusal(handed)

  const { root, commonGitDir, subfolder } = repository
  const tip = await context.remotes.fetchBranch(repository, branch, seen)
  const fresh = { root, commonGitDir, subfolder, id: randomUUID(), stem: branch.toLowerCase(), committedSetupFiles: [] }
  const isKnown = known?.branch === branch && known.pushed !== null
  const change: Change = isKnown
    ? { ...known, pullRequest: handed.pullRequest ?? known.pullRequest }
    : { ...fresh, branch, local: branch, baseBranch, tip, pushed: tip, pullRequest: handed.pullRequest }
  const continued = await continuation(context, repository, change, { ...found, heads }, status ? false : null)
  if (!continued) return {}
  takeName(context, change, branch)
  // A local branch of that name is the person's own, or another change's.
  const clashes = [...found.refs.local.keys()].some((name) => name === branch || branch.startsWith(`${name}/`))
  const local = !isKnown && clashes ? newName(context, change, found.refs, heads.keys()) : change.local
  return { start: { ...continued, change: { ...change, local } } }
}
