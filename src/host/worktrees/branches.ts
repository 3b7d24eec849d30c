import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { commitOf, contains, type Refs, readRefs } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { textAt } from '../os/paths.ts'
import { freeName } from './branch-name.ts'
import type { Context } from './context.ts'
import type { Line, Tree } from './records.ts'

type Owner = Pick<Line, 'id' | 'stem' | 'commonGitDir'>
type Own = Pick<Tree, 'path' | 'gitDir'>

const keyOf = (line: Owner, name: string) => `${line.commonGitDir}\0${name}`

/** Whether `name` is the line's to use; a name that nobody has becomes so. */
export function claimName({ records }: Context, line: Owner, name: string): boolean {
  const holder = records.names.get(keyOf(line, name)) ?? records.names.put(keyOf(line, name), { lineId: line.id })
  return holder.lineId === line.id
}

export const holdsName = ({ records }: Context, line: Owner, name: string): boolean =>
  records.names.get(keyOf(line, name))?.lineId === line.id

/** For a remote branch that is this line's work, whichever line had the name before. */
export function takeName({ records }: Context, line: Owner, name: string): void {
  records.names.put(keyOf(line, name), { lineId: line.id })
}

export function newName(context: Context, line: Owner, refs: Refs, onRemote: Iterable<string> = []): string {
  const taken = [...refs.local.keys(), ...refs.tracking.keys(), ...onRemote]
  const unused = (name: string) => !context.records.names.has(keyOf(line, name))
  return freeName(line.stem, taken, (name) => unused(name) && claimName(context, line, name))
}

/** Moves a branch only if it is still at `from`; null means that it must not exist. */
const setBranch = ({ git }: Repository, name: string, to: string, from: string | null) =>
  git.text(['update-ref', '--no-deref', '-m', 'thorp', `refs/heads/${name}`, to, from ?? ''])

export const tipOf = async (context: Context, { git }: Repository, line: Line): Promise<string | null> =>
  claimName(context, line, line.local) ? commitOf(git, `refs/heads/${line.local}`) : null

/** Whether any checkout but `own` is on a branch, or is rebasing it. */
async function inUse(context: Context, { git, commonGitDir }: Repository, name: string, own?: Own): Promise<boolean> {
  const ref = `refs/heads/${name}`
  const listing = await context.turns(commonGitDir, () => git.text(['worktree', 'list', '--porcelain']))
  const checkouts = listing.split('\n\n').map((entry) => entry.split('\n'))
  if (checkouts.some((lines) => lines[0] !== `worktree ${own?.path}` && lines.includes(`branch ${ref}`))) return true
  const linked = await readdir(join(commonGitDir, 'worktrees')).catch(() => [])
  return [commonGitDir, ...linked.map((entry) => join(commonGitDir, 'worktrees', entry))]
    .filter((gitDir) => gitDir !== own?.gitDir)
    .some((gitDir) =>
      ['merge', 'apply'].some((kind) => textAt(join(gitDir, `rebase-${kind}/head-name`)).trim() === ref),
    )
}

export async function branchOff(context: Context, repository: Repository, line: Line, commit: string): Promise<string> {
  const name = newName(context, line, await readRefs(repository))
  await setBranch(repository, name, commit, null)
  return name
}

/**
 * Puts `commit` on the line's local branch and returns that branch's name. A branch only moves forward, and
 * never under another checkout; otherwise it is left to the person and the line goes on under a new name.
 */
export async function advance(context: Context, repository: Repository, line: Line, commit: string, own: Own) {
  const [tip, used] = await Promise.all([tipOf(context, repository, line), inUse(context, repository, line.local, own)])
  if (used || !claimName(context, line, line.local) || (tip && !(await contains(repository.git, commit, tip)))) {
    return branchOff(context, repository, line, commit)
  }
  if (tip !== commit) await setBranch(repository, line.local, commit, tip)
  return line.local
}

/** Deletes the line's local branch if it is still at `commit`. False if the branch is not the line's alone. */
export async function deleteBranch(context: Context, repository: Repository, line: Line, commit: string, own?: Own) {
  if (!claimName(context, line, line.local) || (await inUse(context, repository, line.local, own))) return false
  const args = ['update-ref', '--no-deref', '-d', `refs/heads/${line.local}`, commit]
  if ((await tipOf(context, repository, line)) === commit) await repository.git.text(args)
  return true
}

/** A line that came to nothing gives up its name as well. */
export async function dropBranch(context: Context, repository: Repository, line: Line, commit: string, own: Own) {
  if (await deleteBranch(context, repository, line, commit, own)) context.records.names.delete(keyOf(line, line.local))
}
