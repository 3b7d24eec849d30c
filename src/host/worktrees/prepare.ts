import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Workspace } from '../../protocol/git.ts'
import type { Location } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import { placeholderOf } from './branch-name.ts'
import { advance, dropBranch, newName } from './branches.ts'
import type { Context } from './context.ts'
import type { Foresight } from './foresight.ts'
import { takeOver } from './handed.ts'
import { headOf } from './head.ts'
import type { Line, Run, Tree } from './records.ts'
import { saveResting } from './resting.ts'
import { save, treeOf } from './save.ts'
import { requireSubfolder, type Spares, sourceKeyOf } from './spares.ts'
import { askRemote, continuation, openLine, type Survey, survey } from './start.ts'
import { discardTree, gitIn, isLinked } from './tree.ts'
import type { Inspected } from './trust.ts'
import type { PrepareOrder, Spare } from './worktrees.ts'

export const placeOf = ({ path, subfolder, commonGitDir, gitDir, root, commit }: Tree): Spare => ({
  worktree: path,
  cwd: join(path, subfolder),
  commonGitDir,
  gitDir,
  root,
  commit,
})

/** The caller holds the task's turn. */
export async function prepare(
  context: Context,
  { spares, foresight }: { spares: Spares; foresight: Foresight },
  location: Location,
  order: PrepareOrder,
): Promise<Workspace> {
  const { records } = context
  const { runId, taskId, source } = order
  const earlier = records.runs.get(runId)
  const held = earlier && treeOf(context, earlier)
  if (earlier?.ready && held?.role === 'working' && isLinked(held)) return earlier.workspace

  const last = records.tasks.get(taskId)
  const reuse = records.trees.get(order.reuse ?? held?.path ?? '')
  await saveUnsaved(context, last?.runId, reuse)

  const reading = await foresight.recall(location)
  const { repository } = reading
  context.secrets.learnSettings(repository.settings)
  const open = openLine(records, taskId, location)
  if (order.handed) foresight.forget(taskId)
  const { view, closed } = open
    ? await foresight.takeOutlook(taskId, repository, open)
    : { view: askRemote(context, repository, order.handed ? 'look' : 'recent'), closed: null }
  const found = await survey(reading, view)
  const handed = order.handed && (await takeOver(context, repository, order.handed, open, found))
  const own = open && !handed?.start && (await continuation(context, repository, open, found, closed))
  const continued = handed?.start ?? (own ? { ...own, line: open } : null)
  const commit = continued?.commit ?? found.base.commit

  const reused =
    reuse?.sourceKey === sourceKeyOf(location, source) ? await reusable(context, repository, reuse.path, commit) : null
  let tree = reused ?? (await spares.take(repository, source, found.base))
  let line = continued?.line ?? newLine(context, location, order, found)
  try {
    if (!reused && commit !== tree.commit) tree = await switchFresh(repository, tree, commit)
    if (!entryAt(join(tree.path, tree.subfolder))) restoreSubfolder(tree)
    requireSubfolder(tree, line.branch)
    if (continued) line = { ...line, local: await advance(context, repository, line, commit, tree) }
    const workspace: Workspace = {
      ...placeOf(tree),
      commit,
      branch: line.local,
      baseBranch: line.baseBranch,
      continued: Boolean(continued),
      warning: continued?.warning ?? handed?.warning ?? found.warning,
    }
    const run: Run = { id: runId, taskId, lineId: line.id, shared: continued?.shared ?? null, workspace, ready: false }
    // The records come before a new branch, so that after a crash `save` finds the branch and drops it.
    records.lines.put(line.id, line)
    records.runs.put(runId, run)
    records.tasks.put(taskId, { lineId: line.id, runId })
    records.trees.put(tree.path, { ...tree, role: 'working', runId, seal: undefined })
    // HEAD is at the commit already, so neither command reads the index or a file.
    await gitIn(repository, tree).text(
      continued
        ? ['symbolic-ref', 'HEAD', `refs/heads/${line.local}`]
        : ['switch', '--quiet', '--no-track', '--create', line.local],
    )
    records.runs.put(runId, { ...run, ready: true })
    return workspace
  } catch (error) {
    if (!reused) await discardTree(context, tree)
    if (!continued) await dropBranch(context, repository, line, commit, tree).catch(() => {})
    throw error
  }
}

/** Saves what a crash left unsaved in the task's last run, and what a resident changed after its last save. */
async function saveUnsaved(context: Context, lastRunId: string | undefined, reuse: Tree | undefined): Promise<void> {
  const last = lastRunId ? context.records.runs.get(lastRunId) : undefined
  if (last && !last.saved && last.id !== reuse?.runId && treeOf(context, last)) await save(context, last.id, '')
  if (!reuse?.runId || reuse.role === 'scrap') return
  await saveResting(context, reuse, reuse.runId).finally(() => context.vigil.end(reuse.path))
}

function newLine(context: Context, location: Location, order: PrepareOrder, { base, refs, heads }: Survey): Line {
  const owner = { ...location, id: randomUUID(), stem: placeholderOf(order.handle) }
  const branch = newName(context, owner, refs, heads?.keys())
  const blank = { tip: null, pushed: null, pullRequest: null, committedBrought: [] }
  return { ...owner, ...blank, branch, local: branch, baseBranch: base.branch }
}

const checkout = (commit: string) => ['checkout', '--quiet', '--detach', '--no-recurse-submodules', commit]

/** The saved worktree at `path`, moved to `commit`. Null if it is damaged, or the move would overwrite anything. */
async function reusable(context: Context, repository: Inspected, path: string, commit: string): Promise<Tree | null> {
  const tree = context.records.trees.get(path)
  if (tree?.role !== 'saved' || !isLinked(tree)) return null
  const git = gitIn(repository, tree)
  return (await headOf(repository, tree)) === commit || (await git.attempt(checkout(commit))).code === 0 ? tree : null
}

/** Moves a worktree that was set up on the base to a branch. Where both changed a file, the branch wins. */
async function switchFresh(repository: Inspected, tree: Tree, commit: string): Promise<Tree> {
  const git = gitIn(repository, tree)
  if ((await git.attempt(checkout(commit))).code === 0) return tree
  await git.text([...checkout(commit), '--force'])
  return { ...tree, brought: { ...tree.brought, edited: {} } }
}

/** An earlier run may have deleted the channel's subfolder on the branch. */
function restoreSubfolder(tree: Tree): void {
  let folder = tree.path
  for (const name of tree.subfolder.split('/')) {
    if (!entryAt(folder)?.isDirectory()) return
    folder = join(folder, name)
    if (!entryAt(folder)) mkdirSync(folder)
  }
}
