import { ProblemError } from '../../protocol/problem.ts'
import { asLines, type Git } from './git.ts'
import { type Repository, settingOf } from './repository.ts'

/** Commits by branch name. */
export type Heads = Map<string, string>

export interface Refs {
  local: Heads
  /** The remote's branches as last fetched. */
  tracking: Heads
  /** The branch of the main checkout. */
  current?: string
  /** The remote's default branch as noted at the clone. */
  remoteDefault?: string
}

export interface Base {
  branch: string
  commit: string
}

export async function readRefs({ git, remote }: Repository): Promise<Refs> {
  const tracking = `refs/remotes/${remote}/`
  const format = '--format=%(objectname)%09%(refname)%09%(symref)%09%(HEAD)'
  const refs: Refs = { local: new Map(), tracking: new Map() }
  for (const line of (await git.text(['for-each-ref', format, 'refs/heads/', tracking])).split('\n')) {
    const [commit = '', ref = '', target = '', mark] = line.split('\t')
    if (ref === `${tracking}HEAD`) refs.remoteDefault = target.slice(tracking.length)
    else if (ref.startsWith(tracking)) refs.tracking.set(ref.slice(tracking.length), commit)
    else if (ref) refs.local.set(ref.slice('refs/heads/'.length), commit)
    if (mark === '*') refs.current = ref.slice('refs/heads/'.length)
  }
  return refs
}

/** The default among `heads`: the one that the remote names, else the likeliest. */
export function defaultOf(repository: Repository, refs: Refs, heads: Heads, named?: string): Base | undefined {
  const configured = settingOf(repository.settings, 'init.defaultbranch')
  const usual = ['main', 'master', 'trunk', 'develop']
  for (const branch of [named, refs.remoteDefault, configured, ...usual, refs.current, ...heads.keys()]) {
    const commit = branch && heads.get(branch)
    if (commit) return { branch, commit }
  }
}

/** The default branch as far as is known without asking the remote. */
export function knownBase(repository: Repository, refs: Refs): Base {
  const [fetched, local] = [defaultOf(repository, refs, refs.tracking), defaultOf(repository, refs, refs.local)]
  // In a repository that was never cloned, the only tracked branch may be a feature.
  const base = refs.remoteDefault || !local || refs.tracking.has(local.branch) ? (fetched ?? local) : local
  if (!base) throw new ProblemError('noCommits', { folder: repository.root })
  return base
}

export async function commitOf(git: Git, name: string): Promise<string | null> {
  const { code, stdout } = await git.attempt(['rev-parse', '--quiet', '--verify', `${name}^{commit}`])
  return code === 0 ? stdout.toString().trim() : null
}

/** Whether the history of `commit` holds `other`. */
export const contains = async (git: Git, commit: string, other: string): Promise<boolean> =>
  commit === other || (await git.attempt(['merge-base', '--is-ancestor', other, commit])).code === 0

/** The commit that each of `ids` is or tags. Those that the repository lacks are left out. */
export async function commitsOf(git: Git, ids: string[]): Promise<Map<string, string>> {
  const input = asLines(ids.map((id) => `${id}^{commit}`))
  const found = (await git.text(['cat-file', '--batch-check=%(objectname)'], { input })).split('\n')
  return new Map(ids.flatMap((id, at) => (/^\w+$/.test(found[at] ?? '') ? [[id, found[at] ?? '']] : [])))
}

export const isOnBranch = async (git: Git, commit: string): Promise<boolean> =>
  (await git.text(['rev-list', '--max-count=1', commit, '--not', '--branches', '--remotes'])) === ''

export function commitTree(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const flags = parents.flatMap((parent) => ['-p', parent])
  return git.text(['commit-tree', '--no-gpg-sign', ...flags, tree], { input: `${message}\n` })
}
