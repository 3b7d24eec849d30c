import { ProblemError } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { ownFork, withFork } from '../git/fork.ts'
import { disarmed, isMissing, type Location, openRepository, type Repository } from '../git/repository.ts'
import type { Context } from './context.ts'
import type { Records } from './records.ts'
import { digest } from './table.ts'

/** Settings that make one of the host's calls run a program, or send code or credentials elsewhere. */
const SENSITIVE = [
  /^(filter|credential|include|includeif|url|protocol|ssh|hook|gpg)\./,
  /^http\.(?!postbuffer$|version$)/,
  /^core\.(sshcommand|gitproxy|alternaterefscommand)$/,
  /^merge\..+\.driver$/,
  /^lfs\.(?!repositoryformatversion$|.*\.(access|locksverify)$)/,
  /^(alias\.(lfs|credential-.*|remote-.*)|extensions\.partialclone|fetch\.bundleuri)$/,
]
const OF_REMOTE = /^remote\.(.+)\.(url|pushurl|uploadpack|receivepack|proxy|vcs|lfsurl|lfspushurl|promisor)$/

function fingerprint({ settings, remote }: Repository): Record<string, string> {
  const prints: Record<string, string> = {}
  const used = [remote, ...Object.values(ownFork(settings) ?? {})]
  for (const { scope, key, value } of settings) {
    if (scope !== 'local' && scope !== 'worktree') continue
    const [, name, field] = OF_REMOTE.exec(key) ?? []
    // Git contacts another remote by itself only if that is a partial clone's promisor remote.
    const matters = name ? used.includes(name) || field === 'promisor' : SENSITIVE.some((pattern) => pattern.test(key))
    if (matters) prints[redact(key)] = digest(`${prints[redact(key)]}\0${key}\0${value}`)
  }
  return prints
}

/** If a worktree's record cannot be read, its run's record says whether the agent may still be there. */
function hasAgent({ worktrees, runs, changes }: Records, commonGitDir: string): boolean {
  const isUnreadable = (path: string) => worktrees.has(path) && !worktrees.peek(path)
  return (
    worktrees.all().some((worktree) => worktree.role === 'working' && worktree.commonGitDir === commonGitDir) ||
    runs
      .all()
      .some(
        ({ saved, workspace, changeId }) =>
          !saved && isUnreadable(workspace.worktree) && changes.peek(changeId)?.commonGitDir === commonGitDir,
      )
  )
}

export interface Inspected extends Repository {
  /** Why the configuration must not be acted on, if so. */
  distrust: ProblemError | null
}

/**
 * Opens a repository and checks its configuration. A change made while no agent works there is taken to be the
 * person's. Any other stays suspect, for later runs too, until it is undone or the record is deleted.
 */
export async function inspect({ git, records }: Context, location: Location): Promise<Inspected> {
  if (isMissing(location)) throw new ProblemError('repositoryMoved', { folder: location.root })
  const opened = await openRepository(git, location)
  const repository = withFork(opened, location.fork)
  const { commonGitDir, root } = repository
  const now = fingerprint(opened)
  const before = records.trust.get(commonGitDir)
  const trusted = { ...(before?.trusted ?? now) }
  const suspect: Record<string, string> = {}
  const changed = Object.keys({ ...trusted, ...now }).filter((key) => trusted[key] !== now[key])
  const working = changed.length > 0 && hasAgent(records, commonGitDir)
  for (const key of changed) {
    const print = now[key]
    if (working || before?.suspect[key] === (print ?? '')) suspect[key] = print ?? ''
    else if (print) trusted[key] = print
    else delete trusted[key]
  }
  const after = { trusted, suspect }
  if (JSON.stringify(after) !== JSON.stringify(before)) records.trust.put(commonGitDir, after)

  const keys = Object.keys(suspect)
  if (keys.length === 0) return { ...repository, distrust: null }
  const params = { folder: root, keys: keys.join(', '), record: records.trust.fileOf(commonGitDir) }
  const filters = repository.settings.map(({ key }) => key).filter((key) => redact(key) in suspect)
  return {
    ...repository,
    git: repository.git.with(disarmed(filters)),
    distrust: new ProblemError('configChanged', params),
  }
}

export async function openTrusted(context: Context, location: Location): Promise<Inspected> {
  const repository = await inspect(context, location)
  if (repository.distrust) throw repository.distrust
  return repository
}
