import type { Publication, SavedWork } from '../../protocol/git.ts'
import { limits } from '../../protocol/limits.ts'
import type { Problem } from '../../protocol/problem.ts'
import { oneLine } from '../../protocol/text.ts'
import { changesOf, commitsBeyond, diffStat } from '../git/changes.ts'
import type { Git } from '../git/git.ts'
import { copyIndex } from '../git/index-file.ts'
import { commitTree, contains, knownBase, type Refs, readRefs } from '../git/refs.ts'
import { entryAt } from '../os/paths.ts'
import { type AgentCommits, openAgentCommits } from './agent-commits.ts'
import { advance, branchOff, deleteBranch, releaseName, tipOf } from './branches.ts'
import { hasGitDir, replaceGitDir, setHead, unlink, withBranch, writeRefs } from './checkout.ts'
import { importLfsFiles, lendCommits } from './commits.ts'
import type { Context } from './context.ts'
import { discardWorktree, isPresent, privateFileOf, withScratch } from './folder.ts'
import { pathInside, readRefMap, removeInside, UNFINISHED } from './git-dir.ts'
import { fileList, merge } from './merge.ts'
import { nameAfter, needsName } from './naming.ts'
import { type Change, findRun, type Run, taskIn, type Worktree, worktreeOf } from './records.ts'
import { onTopOfPushed } from './rewritten.ts'
import { setupFileTest } from './setup.ts'
import { withEdits } from './snapshot.ts'
import { baseTipOf, measure } from './start.ts'
import { describeChange } from './title.ts'
import { type Inspected, inspect } from './trust.ts'
import { showRecorded } from './unpushed.ts'

export const NOTHING: Publication = {
  state: 'none',
  branch: null,
  commit: null,
  stat: null,
  pullRequest: null,
  findings: [],
  problem: null,
}

/** One save under way. */
interface Saving {
  context: Context
  repository: Inspected
  refs: Refs
  run: Run
  agent: AgentCommits
  /** The agent's title, or '' if it gave none. */
  title: string
}

const resultOf = ({ saved = NOTHING, notes = [] }: Run): SavedWork => ({ ...saved, notes })

/** Brings all that is in a run's worktree into the person's repository. The caller holds the task's lock. */
export async function save(context: Context, runId: string, title: string): Promise<SavedWork> {
  const { run, change } = findRun(context.records, runId)
  const found = worktreeOf(context.records, run)
  if (!found) return saveLaterRun(context, run)
  const { isRewound, ...worktree } = found
  if (run.saved && worktree.role === 'saved' && !isPresent(worktree)) return resultOf(run)
  const repository = await inspect(context, change)
  if (isRewound) await showRecorded(context, repository, worktree, change.baseBranch)
  return withScratch(context, async (scratch) => {
    const [refs, agent] = await Promise.all([
      readRefs(repository),
      openAgentCommits(context, repository, worktree, scratch),
    ])
    const saving = { context, repository, refs, run, agent, title: oneLine(title, limits.titleLength) }
    return resultOf(await saveWorktree(saving, change, worktree))
  })
}

/** A resident may edit after another agent's run in its task has ended. That is saved, and counts as the resident's. */
async function saveLaterRun(context: Context, run: Run): Promise<SavedWork> {
  const { records } = context
  const { role, runId = '', path = '' } = records.worktrees.get(run.workspace.worktree) ?? {}
  if (!run.saved || role !== 'saved' || taskIn(records, path) !== run.taskId) return resultOf(run)
  const before = findRun(records, runId).change.tip
  const { notes, ...saved } = await save(context, runId, '')
  return resultOf(findRun(records, runId).change.tip === before ? run : records.runs.put(run.id, { ...run, saved }))
}

async function saveWorktree(saving: Saving, found: Change, given: Worktree): Promise<Run> {
  const { context, repository, run, agent, title } = saving
  const { records } = context
  const { git } = repository
  const start = run.workspace.commit
  const message = title || "Merge the agent's work"
  // A linked worktree's branch is in the person's repository from the start.
  const linkedTip = given.store ? null : await tipOf(context, repository, found)
  const before = linkedTip ?? given.branch?.commit ?? run.saved?.commit ?? start
  const head = await agent.take(agent.head.id)
  const tip = (await agent.take(agent.tip)) ?? before
  const parent = head ?? tip
  if (!given.store && entryAt(given.gitDir))
    await git.with({ env: { GIT_DIR: given.gitDir } }).attempt(['update-ref', '--no-deref', 'HEAD', parent])
  await importLfsFiles(repository, given)
  const left = isPresent(given) ? await commitLeftovers(saving, given, parent) : null
  let work = left?.commit ?? parent

  // An agent that ends on another of the remote's branches has only looked at it.
  const isVisit = work !== tip && work === parent && (await commitsBeyond(git, work, agent.remotes)).length === 0
  const merged = isVisit ? tip : (await merge(context, repository, tip, work, message)).commit
  let commit = merged ?? tip

  const fetchedBase = agent.refs.get(`refs/remotes/${repository.remote}/${found.baseBranch}`)
  const bases = [
    baseTipOf(repository, saving.refs, found),
    found.base ?? (run.workspace.continued ? undefined : start),
    await agent.take(agent.remotes.find((id) => id === fetchedBase)),
  ]
  const rewrites: Problem[] = []
  for (const pushed of new Set([run.shared, found.pushed === run.saved?.commit ? found.pushed : null])) {
    if (!pushed || (await contains(git, commit, pushed))) continue
    const added = await onTopOfPushed(context, repository, { change: found, commit, pushed, bases, message })
    // Its files are the same, so the worktree can move there. Otherwise a later save must find `work` in the history.
    if (work === commit) work = commit = added.commit
    else commit = await commitTree(git, `${commit}^{tree}`, [commit, pushed], message)
    if (commit === added.commit) rewrites.push(added.note)
  }
  const hasWork =
    found.tip !== null ||
    (commit !== start &&
      (
        await commitsBeyond(
          git,
          commit,
          bases.flatMap((id) => id ?? []),
        )
      ).length > 0)
  let change = found
  if (hasWork && commit !== found.tip) {
    change = await saveOnBranch(saving, found, given, commit, before)
    const provisional = [
      ...(found.provisional ?? []),
      ...(work === parent || agent.merging || rewrites.length > 0 ? [] : [work]),
    ]
    const measured = await measure(repository, commit, bases)
    change = records.changes.put(change.id, { ...change, ...measured, provisional, unresolved: left?.unresolved })
  }
  if (!hasWork || change.branch !== found.branch) {
    if (linkedTip) await deleteBranch(context, repository, found, linkedTip)
    releaseName(context, found)
  }

  const side = await keepSideWork(saving, change, [parent, tip], merged ? null : work)
  if (side.branches.length > 0) {
    change = records.changes.put(change.id, {
      ...change,
      sideBranches: [...(change.sideBranches ?? []), ...side.branches],
    })
  }
  const notes = [...(run.notes ?? []).filter(({ code }) => code !== 'workLeftBehind'), ...side.notes, ...rewrites]
  if (left && left.leftOut.length > 0) {
    notes.push({ code: 'workLeftBehind', params: { files: fileList(left.leftOut), worktree: given.path } })
  }
  if (agent.unreadable.size > 0) notes.push({ code: 'commitsUnreadable', params: { worktree: given.path } })
  if (!left) notes.push({ code: 'worktreeGone', params: { worktree: given.path } })

  const stat = hasWork && commit !== start ? await diffStat(git, start, commit) : null
  // Commits that cancel each other out are kept, but get no pull request.
  const changed = stat !== null && (run.workspace.continued || stat.files > 0)
  const saved: Publication = {
    ...NOTHING,
    ...(changed && { state: 'local', commit, stat }),
    branch: !hasWork ? null : changed || !change.pushed ? change.local : change.branch,
    pullRequest: change.pullRequest,
    problem: repository.distrust?.problem ?? null,
  }
  if (left) {
    const setup = { ...given.setup, edited: left.setupEdits }
    const worktree = await showSaved(saving, { ...given, setup }, change, { parent, work, commit })
    const accounted = [...(given.accounted ?? []), ...side.accounted]
    records.worktrees.put(given.path, { ...worktree, accounted, role: 'saved', usedAt: Date.now(), bytes: undefined })
    if (!given.store) unlink(worktree)
  }
  const unique = [...new Map(notes.map((note) => [JSON.stringify(note), note])).values()]
  const result = records.runs.put(run.id, { ...run, saved, notes: unique })
  if (!left) await discardWorktree(context, given)
  return result
}

/** Commits the worktree's files as they are, in the person's repository. */
async function commitLeftovers({ context, repository, agent, title }: Saving, worktree: Worktree, parent: string) {
  const { git } = repository
  const merging = await agent.take(agent.merging)
  return withEdits(context, repository, worktree, parent, async ({ paths, writeTree, indexFile, ...rest }) => {
    const tree = paths.length > 0 || merging ? await writeTree() : null
    const isNew = tree && (merging || tree !== (await git.text(['rev-parse', `${parent}^{tree}`])))
    const parents = merging ? [parent, merging] : [parent]
    const commit = isNew
      ? await commitTree(git, tree, parents, title || (await describeChange(git, parent, tree)))
      : parent
    await copyIndex(indexFile, privateFileOf(context, worktree))
    return { commit, ...rest }
  })
}

/** Puts `commit` on the change's local branch, which its first work names. */
async function saveOnBranch(
  saving: Saving,
  found: Change,
  worktree: Worktree,
  commit: string,
  before: string,
): Promise<Change> {
  const { context, repository, refs, run, agent, title } = saving
  const start = run.workspace.commit
  let change = found
  // An agent that has pushed the branch by itself may have opened a pull request from it.
  const isPushed =
    agent.refs.has(`refs/remotes/${repository.remote}/${found.branch}`) ||
    (!worktree.store && refs.tracking.has(found.branch))
  if (needsName(change))
    change = isPushed
      ? { ...change, named: true }
      : await nameAfter(context, repository, change, { title, base: start, commit })
  if (change.branch !== found.branch) change = { ...change, local: change.branch }
  const committedSetupFiles = await setupFilesIn(repository.git, worktree, change, start, commit)
  return {
    ...change,
    local: await advance(context, repository, change, commit, before),
    tip: commit,
    committedSetupFiles,
  }
}

/** Gives a local branch to each stash and line of commits beside the task's branch, and to work that conflicts with it. */
async function keepSideWork(
  { context, repository, agent }: Saving,
  change: Change,
  saved: string[],
  conflicting: string | null,
) {
  const { ids, commits, stashes } = await agent.beside(saved)
  const [notes, branches]: [Problem[], string[]] = [[], []]
  async function keep(code: 'workSplit' | 'commitsKept' | 'stashKept', suffix: string, commit: string): Promise<void> {
    const other = await branchOff(context, repository, { ...change, stem: `${change.stem}-${suffix}` }, commit)
    branches.push(other)
    notes.push(code === 'workSplit' ? { code, params: { other, branch: change.local } } : { code, params: { other } })
  }
  if (conflicting) await keep('workSplit', 'kept', conflicting)
  const taken: string[] = []
  for (const id of commits) if (await agent.take(id)) taken.push(id)
  const tips =
    taken.length > 1 ? (await repository.git.text(['merge-base', '--independent', ...taken])).split('\n') : taken
  for (const id of tips) await keep('commitsKept', 'kept', id)
  for (const id of stashes) if (await agent.take(id)) await keep('stashKept', 'stash', id)
  return {
    notes,
    branches,
    accounted: [...ids.filter((id) => !agent.unreadable.has(id)), ...(conflicting ? [conflicting] : [])],
  }
}

/** Makes the worktree's own git directory show what was saved. Its files stay as they are, at `work`. */
async function showSaved(
  saving: Saving,
  given: Worktree,
  change: Change,
  commits: { parent: string; work: string; commit: string },
): Promise<Worktree> {
  const { context, repository, refs, agent } = saving
  const { parent, work, commit } = commits
  const ref = `refs/heads/${change.local}`
  const shown = { head: work, branch: { name: change.local, commit } }
  const isWhole = hasGitDir(given)
  const isUnfinished = UNFINISHED.some((name) => entryAt(pathInside(given.gitDir, name) ?? ''))
  if (isWhole && !isUnfinished && agent.head.id === work && agent.refs.get(ref) === commit)
    return { ...given, ...shown }

  const worktree = isWhole
    ? given
    : await replaceGitDir(context, repository, given, { refs, base: knownBase(repository, refs) })
  await lendCommits(context, repository, worktree, [work, commit], isWhole ? [parent] : [])
  let own = readRefMap(worktree.gitDir)
  if (given.branch && given.branch.name !== change.local) {
    own.delete(`refs/heads/${given.branch.name}`)
    removeInside(worktree.gitDir, `logs/refs/heads/${given.branch.name}`)
  }
  for (const id of agent.unreadable) own = withBranch(own, `unreadable-${id.slice(0, 7)}`, id)
  writeRefs(repository, worktree, withBranch(own, change.local, commit), change.baseBranch)
  await setHead(context, worktree, work === commit ? ref : work)
  return { ...worktree, ...shown }
}

/** Adds the setup's files that the agent committed itself to those that the change knows of. */
async function setupFilesIn(
  git: Git,
  { setup }: Worktree,
  change: Change,
  start: string,
  commit: string,
): Promise<string[]> {
  if (Object.values(setup).every((paths) => Object.keys(paths).length === 0)) return change.committedSetupFiles
  const isSetupFile = setupFileTest(setup)
  const found = (await changesOf(git, await commitsBeyond(git, commit, [start]))).filter(
    ({ path, blob, oldBlobs }) => blob && (oldBlobs.length === 0 ? isSetupFile(path) : setup.edited[path] === blob),
  )
  return [...new Set([...change.committedSetupFiles, ...found.map(({ path }) => path)])]
}
