import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { freeName } from '../git/branch-name.ts'
import { commitOf, contains, type Refs, readRefs } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { textAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import type { Change } from './records.ts'

type Owner = Pick<Change, 'id' | 'stem' | 'commonGitDir'>

const keyOf = (change: Owner, name: string) => `${change.commonGitDir}\0${name}`

/** Whether the change may use `name`. An unclaimed name is claimed for it. */
export function claimName({ records }: Context, change: Owner, name: string): boolean {
  const holder =
    records.names.get(keyOf(change, name)) ?? records.names.put(keyOf(change, name), { changeId: change.id })
  return holder.changeId === change.id
}

export const holdsName = ({ records }: Context, change: Owner, name: string): boolean =>
  records.names.get(keyOf(change, name))?.changeId === change.id

/** For a remote branch that is this change's work, whichever change had the name before. */
export function takeName({ records }: Context, change: Owner, name: string): void {
  records.names.put(keyOf(change, name), { changeId: change.id })
}

export function newName(context: Context, change: Owner, refs: Refs, onRemote: Iterable<string> = []): string {
  const taken = [...refs.local.keys(), ...refs.tracking.keys(), ...onRemote]
  const unused = (name: string) => !context.records.names.has(keyOf(change, name))
  return freeName(change.stem, taken, (name) => unused(name) && claimName(context, change, name))
}

/** Moves a branch only if it is still at `from`; null means that it must not exist. */
const setBranch = ({ git }: Repository, name: string, to: string, from: string | null) =>
  git.text(['update-ref', '--no-deref', '-m', 'thorp', `refs/heads/${name}`, to, from ?? ''])

export const tipOf = async (context: Context, { git }: Repository, change: Change): Promise<string | null> =>
  holdsName(context, change, change.local) ? commitOf(git, `refs/heads/${change.local}`) : null

/** Whether any checkout is on a branch, or is rebasing it. */
async function inUse({ git, commonGitDir }: Repository, name: string): Promise<boolean> {
  const ref = `refs/heads/${name}`
  if ((await git.text(['worktree', 'list', '--porcelain'])).split('\n').includes(`branch ${ref}`)) return true
  const linked = await readdir(join(commonGitDir, 'worktrees')).catch(() => [])
  return [commonGitDir, ...linked.map((entry) => join(commonGitDir, 'worktrees', entry))].some((gitDir) =>
    ['merge', 'apply'].some((kind) => textAt(join(gitDir, `rebase-${kind}/head-name`)).trim() === ref),
  )
}

export async function branchOff(
  context: Context,
  repository: Repository,
  owner: Owner,
  commit: string,
): Promise<string> {
  const name = newName(context, owner, await readRefs(repository))
  await setBranch(repository, name, commit, null)
  return name
}

/**
 * Puts `commit` on the change's local branch and returns that branch's name. The branch only moves forward, or from the
 * commit that this one `replaces`, and never while it is checked out. Otherwise it is left to the person, and the
 * change continues under a new name.
 */
export async function advance(
  context: Context,
  repository: Repository,
  change: Change,
  commit: string,
  replaces?: string,
) {
  const { git } = repository
  const tip = await commitOf(git, `refs/heads/${change.local}`)
  const isOurs = tip ? holdsName(context, change, change.local) : claimName(context, change, change.local)
  if (isOurs && tip === commit) return change.local
  const follows = !tip || tip === replaces || (await contains(git, commit, tip))
  if (!isOurs || !follows || (await inUse(repository, change.local)))
    return branchOff(context, repository, change, commit)
  await setBranch(repository, change.local, commit, tip)
  return change.local
}

/** Deletes the change's local branch if it is still at `commit`, and is the change's alone. */
export async function deleteBranch(context: Context, repository: Repository, change: Change, commit: string) {
  if ((await tipOf(context, repository, change)) !== commit || (await inUse(repository, change.local))) return
  await repository.git.text(['update-ref', '--no-deref', '-d', `refs/heads/${change.local}`, commit])
}

/** Frees the name that a change had before it ended up empty or was renamed. */
export function releaseName(context: Context, change: Change): void {
  if (holdsName(context, change, change.local)) context.records.names.delete(keyOf(change, change.local))
}
