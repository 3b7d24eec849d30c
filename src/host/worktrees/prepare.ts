import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { RemoteWork, Source, Workspace } from '../../protocol/git.ts'
import type { Policy } from '../../protocol/policy.ts'
import { placeholderOf } from '../git/branch-name.ts'
import { forNewWork, isForked, withFork } from '../git/fork.ts'
import { commitOf, readRefs } from '../git/refs.ts'
import { type Location, locationOf } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import { setUpAgain, setUpApart } from './apart.ts'
import { advance, newName, releaseName } from './branches.ts'
import { requireSubfolder } from './build.ts'
import { checkOutBranch, createWorktree, hasGitDir, moveFiles, writeRefs } from './checkout.ts'
import { lendCommits } from './commits.ts'
import type { Context } from './context.ts'
import { conventionsAt } from './conventions.ts'
import { discardWorktree, gitIn } from './folder.ts'
import { readRefMap } from './git-dir.ts'
import { followMove } from './move.ts'
import type { Prefetch } from './prefetch.ts'
import { type Change, findTask, type Run, taskIn, type Worktree, worktreeOf } from './records.ts'
import { fetchRemoteWork } from './remote-work.ts'
import { save } from './save.ts'
import { copyIncluded } from './setup.ts'
import { type Spares, sourceKeyOf } from './spares.ts'
import {
  askRemote,
  continuation,
  measure,
  onBase,
  openChange,
  type Start,
  type Survey,
  survey,
  surveyBase,
  tryBase,
} from './start.ts'
import { type Inspected, openTrusted } from './trust.ts'

export interface PrepareOrder {
  runId: string
  /** Runs with one task id share a worktree, a branch and its pull request. The caller makes them take turns. */
  taskId: string
  source: Source
  /** The start of the branch's name. */
  handle: string
  /** Confines the commit hooks too. Without one, they get the sandbox with nothing added. */
  policy?: Policy
  /** The worktree that a resident's process is in. It passes to this task if it is sound and no run works there. */
  reuse?: string
  /** Set when the task's last work was pushed by another host. */
  remoteWork?: RemoteWork
  /** Work to begin with, which counts as the run's own from where it leaves the `base`. */
  adopted?: { commit: string; base: string }
}

/** Where a worktree is, and the commit that it was set up on. */
export const pathsOf = ({ path, subfolder, gitDir, store = '', root, commit }: Worktree) => ({
  worktree: path,
  cwd: join(path, subfolder),
  gitDir,
  store,
  root,
  commit,
})

/** The caller holds the task's lock, and that of the task which has the worktree to `reuse`. */
export async function prepare(
  context: Context,
  { spares, prefetch }: { spares: Spares; prefetch: Prefetch },
  location: Location,
  order: PrepareOrder,
): Promise<Workspace> {
  const { records } = context
  const { runId, taskId, source } = order
  const earlier = records.runs.get(runId)
  const held = earlier && worktreeOf(records, earlier)
  if (earlier?.ready && held?.role === 'working' && entryAt(held.gitDir)) return earlier.workspace

  await followMove(context, taskId, location, source)
  const saved = await saveEarlierWork(context, order, location)
  const opened = await openTrusted(context, location)
  context.secrets.learnSettings(opened.settings)
  const { repository, home, found, continued, ...start } = await findStart(context, prefetch, opened, order)
  const commit = continued?.commit ?? order.adopted?.commit ?? found.base.commit
  // Finding the start may have fetched the task's branch.
  const upstream = continued ? { ...found, refs: await readRefs(repository) } : found

  const change = continued
    ? await resumed(context, repository, found, continued)
    : newChange(context, repository, order, found)
  const isStrangers = change.fork?.url !== undefined
  const isElsewhere = change.existing !== undefined || found.base.branch !== home.base.branch
  // A worktree that was set up on anything but the channel's base is never shared with other tasks.
  const isApart = isStrangers || (isElsewhere && Boolean(source.setupCommand?.trim()))
  const sourceKey = sourceKeyOf(location, source)
  const apartKey = `${sourceKey} ${taskId}`
  const fits = (it: Worktree) =>
    it.sourceKey === apartKey || (it.sourceKey === sourceKey && (!isApart || taskIn(records, it.path) === taskId))
  const usable = saved.find((it) => it.role === 'saved' && fits(it) && hasGitDir(it))
  let { warning } = start
  let worktree: Worktree | undefined
  try {
    worktree = usable && (await switched(context, repository, usable, commit))
    if (!worktree) {
      worktree = isApart
        ? { ...(await createWorktree(context, repository, upstream, apartKey)), isStrangers }
        : await spares.take(repository, source, { refs: upstream.refs, base: home.base })
      worktree = await moveFresh(context, repository, worktree, commit)
    }
    const { head: movedFrom = worktree.commit } = worktree
    const keepsRefs = taskIn(records, worktree.path) === taskId
    worktree = await checkOutBranch(context, repository, worktree, upstream, {
      branch: change.local,
      commit,
      keepsRefs,
    })
    if (isForked(repository)) await showPushed(context, repository, worktree, change)
    if ((worktree.runId || isApart) && !worktree.isStrangers)
      worktree = await copyIncluded(context, worktree, await spares.includedIn(repository))
    if (!entryAt(join(worktree.path, worktree.subfolder))) restoreSubfolder(worktree)
    requireSubfolder(worktree, change.branch)
    const setUp = await (isApart && !worktree.runId
      ? setUpApart(context, repository, worktree, order)
      : setUpAgain(context, repository, worktree, movedFrom, order))
    worktree = setUp.worktree
    warning ??= setUp.warning ?? null
    const { local: branch, baseBranch } = change
    const workspace: Workspace = {
      ...pathsOf(worktree),
      commit: order.adopted?.base ?? commit,
      branch,
      baseBranch,
      continued: continued !== null,
      warning,
      conventions: await conventionsAt(repository.git, found.base.commit),
    }
    const run: Run = {
      id: runId,
      taskId,
      changeId: change.id,
      shared: continued?.shared ?? null,
      workspace,
      policy: order.policy,
      ready: false,
    }
    records.changes.put(change.id, change)
    records.runs.put(runId, run)
    records.tasks.put(taskId, { changeId: change.id, runId })
    records.worktrees.put(worktree.path, { ...worktree, role: 'working', runId, fingerprint: undefined })
    records.runs.put(runId, { ...run, ready: true })
    return workspace
  } catch (error) {
    if (worktree && !worktree.runId) await discardWorktree(context, worktree)
    if (!continued) releaseName(context, change)
    throw error
  }
}

/**
 * Saves what a crash left unsaved in the task's worktree, and what was changed there or in a resident's since its last
 * run. Returns those worktrees, the resident's first.
 */
async function saveEarlierWork(
  context: Context,
  { taskId, reuse }: PrepareOrder,
  location: Location,
): Promise<Worktree[]> {
  const { records } = context
  const last = findTask(records, taskId)?.run
  const own = last && worktreeOf(records, last)
  const ofResident = reuse && reuse !== own?.path ? records.worktrees.get(reuse) : undefined
  const found = [ofResident?.role === 'saved' ? ofResident : undefined, own].flatMap((worktree) =>
    worktree?.runId && worktree.commonGitDir === location.commonGitDir
      ? { path: worktree.path, runId: worktree.runId }
      : [],
  )
  for (const { runId } of found) await save(context, runId, '')
  return found.flatMap(({ path }) => records.worktrees.get(path) ?? [])
}

/** A saved worktree with its files at `commit`, unless that would overwrite anything. */
export async function switched(context: Context, repository: Inspected, worktree: Worktree, commit: string) {
  if (worktree.head === commit) return worktree
  context.records.worktrees.put(worktree.path, { ...worktree, role: 'switching' })
  if (await moveFiles(context, repository, worktree, commit)) return worktree
  context.records.worktrees.put(worktree.path, worktree)
  return undefined
}

/**
 * Asks the remote and the forge whether the task's work continues, and from which commit. `home` has the channel's
 * base, and `found` the task's.
 */
async function findStart(context: Context, prefetch: Prefetch, opened: Inspected, order: PrepareOrder) {
  const { taskId, source } = order
  const open = openChange(context.records, taskId, opened)
  const anew = forNewWork(opened)
  const repository = open ? withFork(opened, open.fork) : anew
  if (order.remoteWork) prefetch.forget(taskId)
  const { view, closed } = open
    ? await prefetch.take(taskId, repository, open)
    : { view: askRemote(context, repository, order.remoteWork || source.taskBase ? 'look' : 'recent'), closed: null }
  const surveyed = await survey(repository, view)
  const home = await onBase(context, repository, surveyed, source.base)
  const found = (await tryBase(context, repository, home, (order.remoteWork ?? open)?.baseBranch)) ?? home
  const remoteWork = order.remoteWork && (await fetchRemoteWork(context, repository, order.remoteWork, open, found))
  const own = open && !remoteWork?.start && (await continuation(context, repository, open, found, closed))
  const continued = remoteWork?.start ?? (own ? { ...own, change: open } : null)
  const warning = continued?.warning ?? remoteWork?.warning ?? found.warning
  if (continued) return { repository: withFork(opened, continued.change.fork), home, found, continued, warning }
  const base = anew.remote === repository.remote ? home : await surveyBase(context, anew, source.base)
  return { repository: anew, home: base, found: await onBase(context, anew, base, source.taskBase), continued, warning }
}

/** The change with what people have added to it meanwhile. */
async function resumed(
  context: Context,
  repository: Inspected,
  { base }: Survey,
  { change, commit, shared }: Start,
): Promise<Change> {
  const local = await advance(context, repository, change, commit, change.copiedUpTo)
  const measured = await measure(repository, commit, [base.commit, change.base])
  return { ...change, ...measured, local, tip: commit, pushed: shared ?? change.pushed }
}

function newChange(
  context: Context,
  repository: Inspected,
  order: PrepareOrder,
  { base, refs, heads }: Survey,
): Change {
  const naming = { stem: placeholderOf(order.handle), pattern: order.source.branchName }
  const owner = { ...locationOf(repository), fork: repository.fork, id: randomUUID(), ...naming }
  const branch = newName(context, owner, refs, heads?.keys())
  const blank = { tip: null, pushed: null, pullRequest: null, committedSetupFiles: [] }
  return { ...owner, ...blank, branch, local: branch, baseBranch: base.branch, base: base.commit }
}

/** A store has only the branches upstream, and an agent may have to merge what people pushed to its own in a fork. */
async function showPushed(context: Context, repository: Inspected, worktree: Worktree, change: Change): Promise<void> {
  const ref = `refs/remotes/${change.fork?.remote}/${change.branch}`
  const commit = change.pushed && (await commitOf(repository.git, ref))
  if (!commit) return
  await lendCommits(context, repository, worktree, [commit])
  writeRefs(repository, worktree, readRefMap(worktree.gitDir).set(ref, commit), change.baseBranch)
}

/** Moves a worktree that was set up on the base to a branch. Where both changed a file, the branch wins. */
async function moveFresh(
  context: Context,
  repository: Inspected,
  worktree: Worktree,
  commit: string,
): Promise<Worktree> {
  if (await moveFiles(context, repository, worktree, commit)) return worktree
  await gitIn(context, repository, worktree).text(['read-tree', '--reset', '-u', commit])
  return { ...worktree, setup: { ...worktree.setup, edited: {} } }
}

/** An earlier run may have deleted the channel's subfolder on the branch. */
function restoreSubfolder(worktree: Worktree): void {
  let folder = worktree.path
  for (const name of worktree.subfolder.split('/')) {
    if (!entryAt(folder)?.isDirectory()) return
    folder = join(folder, name)
    if (!entryAt(folder)) mkdirSync(folder)
  }
}
