// Copies the work in a person's own folder. Their files, index and branches are only read.

import { join, resolve } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import type { Adoption } from '../../protocol/takeover.ts'
import { commitsBeyond, stage, unstagedPaths } from '../git/changes.ts'
import { forNewWork } from '../git/fork.ts'
import { readable } from '../git/git.ts'
import { copyIndex } from '../git/index-file.ts'
import { commitOf, commitTree, readRefs } from '../git/refs.ts'
import { type Location, locate } from '../git/repository.ts'
import type { Context } from './context.ts'
import { withScratch } from './folder.ts'
import { worktreeAt } from './records.ts'
import { measure, surveyBase } from './start.ts'
import { describeChange, describeCommits } from './title.ts'
import { type Inspected, openTrusted } from './trust.ts'

/** A preview lists this many commits, and as many files. */
const LISTED = 100

/** The commit that a checkout is on, and the tree of its files as they are now. */
async function readCheckout(context: Context, repository: Inspected, { root }: Location) {
  const gitDir = await context.git.with({ cwd: root }).text(['rev-parse', '--git-dir'])
  return withScratch(context, async (scratch) => {
    const env = { GIT_DIR: resolve(root, gitDir), GIT_WORK_TREE: root, GIT_INDEX_FILE: join(scratch, 'index') }
    const git = repository.git.with({ cwd: root, env })
    const head = await commitOf(git, 'HEAD')
    if (!head) throw new ProblemError('noCommits', { folder: root })
    await copyIndex(join(env.GIT_DIR, 'index'), env.GIT_INDEX_FILE)
    await stage(git, await unstagedPaths(git))
    return { head, tree: await git.text(['write-tree']) }
  })
}

/** What adopting the folder `cwd` into a task on `location` copies, and that work as one commit beyond its `base`. */
export async function readAdoption(context: Context, location: Location, cwd: string, baseBranch?: string) {
  if (worktreeAt(context.records, cwd)) throw new ProblemError('adoptInTask')
  const checkout = await locate(context.git, cwd)
  if (checkout.commonGitDir !== location.commonGitDir)
    throw new ProblemError('adoptOtherRepository', { folder: checkout.root, repository: location.root })
  const repository = forNewWork(await openTrusted(context, location))
  const { git } = repository
  const { base: upstream } = await surveyBase(context, repository, baseBranch)
  const { head, tree } = await readCheckout(context, repository, checkout)

  const files = (await git.fields(['diff-tree', '-r', '-z', '--name-only', '--no-renames', head, tree])).map(readable)
  const commit = files.length > 0 ? await commitTree(git, tree, [head], await describeChange(git, head, tree)) : head
  const { base, stat } = await measure(repository, commit, [upstream.commit])
  const ids = await commitsBeyond(git, head, [upstream.commit])
  const unpushed = new Set(await commitsBeyond(git, head, (await readRefs(repository)).tracking.values()))
  const listed = ids.slice(0, LISTED)
  const subjects = ids.length > 0 ? await git.text(['rev-list', '--no-walk=unsorted', '--format=%s', ...listed]) : ''
  // Each subject follows a line with its commit's id.
  const lines = subjects.split('\n')
  const hasWork = ids.length + files.length > 0
  const adoption: Adoption = {
    folder: checkout.root,
    baseBranch: upstream.branch,
    title: hasWork ? await describeCommits(git, base, commit) : '',
    commits: listed.map((id, at) => ({ id, subject: lines[2 * at + 1] ?? '', pushed: !unpushed.has(id) })),
    commitCount: ids.length,
    files: files.slice(0, LISTED),
    fileCount: files.length,
    stat,
    state: `${head}:${tree}`,
  }
  return { adoption, work: hasWork ? { commit, base } : undefined }
}
