import { rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { Publication } from '../../protocol/git.ts'
import { limits } from '../../protocol/limits.ts'
import type { Problem } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { changesOf, commitsBeyond, diffStat } from '../git/changes.ts'
import type { Git } from '../git/git.ts'
import { commitOf, contains } from '../git/refs.ts'
import { textAt } from '../os/paths.ts'
import { describeChange } from '../publishing/title.ts'
import { advance, branchOff, dropBranch, tipOf } from './branches.ts'
import type { Context } from './context.ts'
import { fileList, merge } from './merge.ts'
import { nameAfter, needsName } from './naming.ts'
import { submodulesWithWork } from './nested.ts'
import { broughtTest } from './provision.ts'
import { findRun, type Line, type Run, type Tree } from './records.ts'
import { withSnapshot } from './snapshot.ts'
import { copyIndex, detach, discardTree, gitIn, isPresent, relink } from './tree.ts'
import { type Inspected, inspect } from './trust.ts'

/** What a stopped agent's git leaves in the worktree's own git folder. */
const UNFINISHED = [
  'MERGE_HEAD',
  'MERGE_MSG',
  'MERGE_MODE',
  'MERGE_AUTOSTASH',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'BISECT_LOG',
  'sequencer',
  'rebase-merge',
  'rebase-apply',
  'index.lock',
]

/** Where those commands name the edits that they have put aside. */
const AUTOSTASHES = ['MERGE_AUTOSTASH', 'rebase-merge/autostash', 'rebase-apply/autostash']

/** The worktree of a run, unless it was removed or has gone on to another run. */
export function treeOf({ records }: Context, run: Run): Tree | undefined {
  const tree = records.trees.get(run.workspace.worktree)
  return tree?.runId === run.id && tree.role !== 'scrap' ? tree : undefined
}

/** The caller holds the task's turn. */
export async function save(context: Context, runId: string, title: string): Promise<Publication> {
  const { records } = context
  let { run, line } = findRun(records, runId)
  const tree = treeOf(context, run)
  if (run.saved && tree?.role !== 'working' && !(tree && isPresent(tree))) return run.saved
  const repository = await inspect(context, line)
  const { git } = repository
  const start = run.workspace.commit
  const subject = oneLine(title, limits.titleLength)
  const message = subject || "Merge the agent's work"
  const tip = (await tipOf(context, repository, line)) ?? run.saved?.commit ?? start

  let note: Problem | undefined
  let work = tip
  let edited = tree?.brought.edited ?? {}
  const apart = tree ? await keepAutostashes(context, repository, line, tree) : []
  if (tree && isPresent(tree)) {
    const left = await commitLeftovers(context, repository, tree, tip, subject)
    work = left.commit
    edited = left.edited
    if (left.leftOut.length > 0) {
      note = { code: 'workLeftBehind', params: { files: fileList(left.leftOut), worktree: tree.path } }
    }
  } else {
    work = (await commitOf(git, `worktrees/${basename(run.workspace.gitDir)}/HEAD`)) ?? tip
    note = { code: 'worktreeGone', params: { worktree: run.workspace.worktree } }
  }
  if (run.saved && tree?.role === 'saved' && (await isOnBranch(git, work))) return run.saved

  let commit = (await merge(context, repository, tip, work, message)).commit
  if (!commit) {
    apart.push(await branchOff(context, repository, line, work))
    commit = tip
  }
  // The agent rewrote pushed commits. Keeping them as a parent lets its version go out without force.
  if (run.shared && !(await contains(git, commit, run.shared))) {
    commit = await commitTree(git, `${commit}^{tree}`, [commit, run.shared], message)
  }

  const hasWork = run.workspace.continued || !(await contains(git, start, commit))
  const own = { path: run.workspace.worktree, gitDir: run.workspace.gitDir }
  if (hasWork) {
    const committedBrought = tree ? await broughtIn(git, tree, line, start, commit) : line.committedBrought
    const before = line
    if (needsName(line)) line = await nameAfter(context, repository, line, { title: subject, base: start, commit })
    const renamed = line.branch !== before.branch
    if (renamed) line = { ...line, local: line.branch }
    const local =
      commit === (await tipOf(context, repository, line))
        ? line.local
        : await advance(context, repository, line, commit, own)
    line = records.lines.put(line.id, { ...line, local, tip: commit, committedBrought })
    if (renamed && local !== before.local) await dropBranch(context, repository, before, tip, own)
  } else await dropBranch(context, repository, line, tip, own)
  if (apart.length > 0) note = { code: 'workSplit', params: { branch: line.local, other: apart.join(', ') } }

  const stat = hasWork ? await diffStat(git, start, commit) : null
  // Commits that cancel out are kept, but are nothing to propose.
  const changed = hasWork && commit !== start && (run.workspace.continued || Boolean(stat?.files))
  const saved: Publication = {
    state: changed ? 'local' : 'none',
    branch: !hasWork ? null : changed || !line.pushed ? line.local : line.branch,
    commit: changed ? commit : null,
    stat: changed ? stat : null,
    pullRequest: line.pullRequest,
    findings: [],
    problem: repository.distrust?.problem ?? note ?? null,
  }
  records.runs.put(run.id, { ...run, saved, note, opened: undefined })
  if (tree) records.trees.put(tree.path, { ...tree, role: 'saved', brought: { ...tree.brought, edited } })
  // Its git folder would go on holding the branch.
  if (tree && !isPresent(tree)) await discardTree(context, tree)
  return saved
}

export const isOnBranch = async (git: Git, commit: string): Promise<boolean> =>
  (await git.text(['rev-list', '--max-count=1', commit, '--not', '--branches', '--remotes'])) === ''

function commitTree(git: Git, content: string, parents: string[], message: string): Promise<string> {
  const flags = parents.flatMap((parent) => ['-p', parent])
  return git.text(['commit-tree', '--no-gpg-sign', ...flags, content], { input: `${message}\n` })
}

/** Returns the branches that it has made. */
async function keepAutostashes(context: Context, repository: Inspected, line: Line, tree: Tree): Promise<string[]> {
  const branches: string[] = []
  for (const file of AUTOSTASHES) {
    const id = /^[0-9a-f]{40,}/.exec(textAt(join(tree.gitDir, file)))?.[0]
    const commit = id && (await commitOf(repository.git, id))
    if (commit && !(await isOnBranch(repository.git, commit)))
      branches.push(await branchOff(context, repository, line, commit))
  }
  return branches
}

/** Commits the worktree as it is and leaves its HEAD detached there, which frees the branch for the person. */
async function commitLeftovers(context: Context, repository: Inspected, tree: Tree, tip: string, title: string) {
  relink(tree, tip)
  await rm(join(tree.gitDir, 'HEAD.lock'), { force: true })
  const git = gitIn(repository, tree)
  const [head, merging] = await Promise.all([commitOf(git, 'HEAD'), commitOf(git, 'MERGE_HEAD')])
  const parent = head ?? tip
  await detach(git, parent)
  return withSnapshot(context, repository, tree, async ({ content, leftOut, submodules, edited }, indexFile) => {
    const unchanged = !merging && content === (await git.text(['rev-parse', `${parent}^{tree}`]))
    const parents = merging ? [parent, merging] : [parent]
    const commit = unchanged
      ? parent
      : await commitTree(git, content, parents, title || (await describeChange(git, parent, content)))
    await copyIndex(indexFile, join(tree.gitDir, 'index'))
    if (!unchanged) await detach(git, commit)
    context.records.trees.put(tree.path, { ...tree, brought: { ...tree.brought, edited } })
    await Promise.all(UNFINISHED.map((name) => rm(join(tree.gitDir, name), { recursive: true, force: true })))
    return { commit, edited, leftOut: [...leftOut, ...(await submodulesWithWork(context, tree.path, submodules))] }
  })
}

/** Adds the brought files that the agent committed itself to those that the line knows of. */
async function broughtIn(git: Git, tree: Tree, line: Line, start: string, commit: string): Promise<string[]> {
  const isBrought = broughtTest(tree.brought)
  const changes = await changesOf(git, await commitsBeyond(git, commit, [start]))
  const found = changes.filter(
    ({ path, blob, oldBlobs }) =>
      blob && (oldBlobs.length === 0 ? isBrought(path) : tree.brought.edited[path] === blob),
  )
  return [...new Set([...line.committedBrought, ...found.map(({ path }) => path)])]
}
