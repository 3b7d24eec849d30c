import { randomUUID } from 'node:crypto'
import { isBranchName } from '../../protocol/branches.ts'
import type { RemoteWork } from '../../protocol/git.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { atHead, isForked, withFork } from '../git/fork.ts'
import { hasRemote } from '../git/remotes.ts'
import { locationOf, settingOf } from '../git/repository.ts'
import { newName, takeName } from './branches.ts'
import type { Context } from './context.ts'
import { locateBranch, locatePull } from './existing.ts'
import type { Change } from './records.ts'
import { continuation, type Start, type Survey } from './start.ts'
import type { Inspected } from './trust.ts'

const refusal = ({ branch }: RemoteWork) => new ProblemError('handedBranchRefused', { branch: oneLine(branch, 200) })

/** The first author of a branch's own commits who is not the person. */
async function otherAuthor({ git, settings }: Inspected, tip: string, base: string): Promise<string | undefined> {
  const own = settingOf(settings, 'user.email')?.toLowerCase()
  const lines = await git.text(['rev-list', '--reverse', '--format=>%ae %an', tip, `^${base}`, '--'])
  return [...lines.matchAll(/^>(\S*) (.*)$/gm)].find(([, email]) => email?.toLowerCase() !== own)?.[2]
}

/** Where to continue work that another host, or anybody, has pushed. There is no start once it is merged or closed. */
export async function fetchRemoteWork(
  context: Context,
  opened: Inspected,
  remoteWork: RemoteWork,
  known: Change | null,
  found: Survey,
): Promise<{ start?: Start; warning?: Problem }> {
  const { remotes } = context
  const { branch, baseBranch } = remoteWork
  const number = remoteWork.pullRequest?.number
  // These come from a hub, and Thorp will push to the branch with this person's sign-in.
  if (![branch, baseBranch].every(isBranchName) || !Number.isSafeInteger(number ?? 0)) throw refusal(remoteWork)
  const warning = { code: 'handedBranchMissing', params: { branch } } as const
  if (!hasRemote(opened)) return { warning }

  const asked = number ? locatePull(context, opened, number) : null
  const status = await (remoteWork.existing ? asked : asked?.catch(() => null))
  const repository = withFork(opened, status ? status.fork : await locateBranch(context, opened, branch))
  const { fork } = repository
  const shared = [baseBranch, ...found.shared, found.refs.remoteDefault]
  // A stranger's branch can be read whatever its name.
  if (!fork?.url && shared.some((name) => name?.toLowerCase() === branch.toLowerCase())) throw refusal(remoteWork)
  // Without the remote there is no telling what was done there, so its failure is the run's.
  const heads = (!isForked(repository) && found.heads) || (await remotes.listHeads(atHead(repository)))
  if (status && status.state !== 'open') return {}
  const seen = heads.get(branch)
  if (!seen) return { warning }
  if (status && status.branch !== branch) throw refusal(remoteWork)

  const tip = await remotes.fetchBranch(atHead(repository), branch, seen)
  const stem = fork?.url ? `pull-${number}` : branch.toLowerCase()
  const fresh = { ...locationOf(repository), fork, id: randomUUID(), stem, committedSetupFiles: [] }
  const isKnown = known?.branch === branch && known.pushed !== null
  const change: Change = isKnown
    ? { ...known, pullRequest: remoteWork.pullRequest ?? known.pullRequest }
    : { ...fresh, branch, local: branch, baseBranch, tip, pushed: tip, pullRequest: remoteWork.pullRequest }
  if (!isKnown && (remoteWork.existing || fork?.url)) {
    const opener = status && (fork?.url || !status.isOwn) ? status.author : undefined
    const author = status ? opener : await otherAuthor(repository, tip, found.base.commit)
    change.existing = { author, isDefault: status?.isDefault }
  }
  const continued = await continuation(context, repository, change, { ...found, heads }, status ? false : null)
  if (!continued) return {}
  if (!fork?.url) takeName(context, change, branch)
  // A local branch of that name is the person's own, or another change's.
  const clashes = [...found.refs.local.keys()].some((name) => name === branch || branch.startsWith(`${name}/`))
  const local = !isKnown && (clashes || fork?.url) ? newName(context, change, found.refs, heads.keys()) : change.local
  return { start: { ...continued, change: { ...change, local } } }
}
