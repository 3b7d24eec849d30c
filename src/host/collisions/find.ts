// Which open tasks would conflict, with each other or with their base.
import { mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Conflict, ConflictOrder } from '../../protocol/collisions.ts'
import { limits } from '../../protocol/limits.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import { atHead, withFork } from '../git/fork.ts'
import { type Git, readable } from '../git/git.ts'
import { commitsOf, commitTree, readRefs } from '../git/refs.ts'
import { disarmed } from '../git/repository.ts'
import type { Context } from '../worktrees/context.ts'
import { liveWorktreeOf, readLive } from '../worktrees/diff.ts'
import { baseTipOf } from '../worktrees/start.ts'
import { digest } from '../worktrees/table.ts'
import { type Inspected, openTrusted } from '../worktrees/trust.ts'
import { conflictsBetween, type Footprint, footprintOf, overlap, requireMergeTree } from './compare.ts'
import { type Group, groupsOf, type OwnTask } from './subjects.ts'

/** How many git processes run in parallel. */
const LANES = 4
/** Snapshots of work under way pile up, so they are thrown away this often even if the work goes on. */
const SNAPSHOT_LIFE_MS = 600_000

/** A task's work as one commit, measured against its base. */
interface Side {
  taskId: string
  isOwn: boolean
  commit: string
  /** Where it leaves the base. */
  fork: string
  footprint: Footprint
  withBase: string[] | null
}

const conflictOf = (taskIds: string[], paths: string[]): Conflict => ({
  taskIds,
  files: paths.slice(0, limits.conflictFiles).map(readable),
  fileCount: paths.length,
})

const unknownFor = (taskId: string, error: unknown): Conflict => ({
  ...conflictOf([taskId], []),
  unknown: toProblem(error),
})

async function inLanes<Item>(items: Item[], job: (item: Item) => Promise<unknown>): Promise<void> {
  const queue = items.values()
  const lane = async () => {
    for (const item of queue) await job(item)
  }
  await Promise.all(Array.from({ length: LANES }, lane))
}

/** Remembers the answers that the last search used. They are about commits, so they never grow stale. */
function createMemo() {
  let [earlier, current] = [new Map<string, Promise<unknown>>(), new Map<string, Promise<unknown>>()]
  return {
    get<Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> {
      const answer = (current.get(key) ?? earlier.get(key) ?? ask()) as Promise<Answer>
      current.set(key, answer)
      answer.catch(() => current.delete(key))
      return answer
    },
    forgetUnused() {
      ;[earlier, current] = [current, new Map()]
    },
  }
}

export function createConflictFinder(context: Context) {
  const memo = createMemo()
  /** Takes the objects of snapshots and trial merges, which the person's repository never gets. */
  const folder = join(context.records.scratch, 'conflicts')
  let emptiedAt = 0

  async function openApart({ change }: Group): Promise<Inspected> {
    const repository = await openTrusted(context, change)
    const objects = join(folder, digest(change.commonGitDir))
    await mkdir(objects, { recursive: true, mode: 0o700 })
    const own = JSON.stringify(join(change.commonGitDir, 'objects'))
    const env = { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: own }
    return { ...repository, git: repository.git.with({ env, settings: ['core.fsync=none'] }) }
  }

  /** The files of a task that is being worked on, as a commit. */
  async function snapshotOf(repository: Inspected, { taskId, stamp, run, change }: OwnTask) {
    const worktree = stamp === undefined ? undefined : liveWorktreeOf(context, run)
    if (worktree?.role !== 'working') return undefined
    const read = () => readLive(context, repository, worktree, change.tip ?? run.workspace.commit)
    const { head, merging, tree } = await memo.get(`files ${emptiedAt} ${taskId} ${stamp}`, read)
    const parents = merging ? [head, merging] : [head]
    return memo.get(`commit ${emptiedAt} ${tree} ${parents}`, () => commitTree(repository.git, tree, parents, 'Work'))
  }

  async function measure(git: Git, commit: string, base: string) {
    const fork = await memo.get(`fork ${commit} ${base}`, () => git.text(['merge-base', commit, base]))
    const since = (to: string) => memo.get(`footprint ${fork} ${to}`, () => footprintOf(git, fork, to))
    const footprint = await since(commit)
    const mayConflict = fork !== base && overlap(footprint, await since(base))
    return { commit, fork, footprint, withBase: mayConflict ? await merged(git, commit, base) : null }
  }

  const merged = (git: Git, ours: string, theirs: string) =>
    memo.get(`merge ${ours} ${theirs}`, () => conflictsBetween(git, ours, theirs))

  async function between(git: Git, one: Side, other: Side): Promise<string[] | null> {
    const paths = await merged(git, one.commit, other.commit)
    if (!paths?.length || one.fork === other.fork) return paths
    // The side that forked later includes changes from the base, and conflicts with those are not its fault.
    const left = paths.filter((path) => !one.withBase?.includes(path) && !other.withBase?.includes(path))
    return left.length > 0 ? left : null
  }

  async function findIn(group: Group): Promise<Conflict[]> {
    const { change, own, others } = group
    await memo.get('version', () => requireMergeTree(context.git))
    const repository = await openApart(group)
    const git = repository.git.with({ settings: disarmed(repository.settings.map(({ key }) => key)).settings })
    const refs = await readRefs(repository)
    const base = baseTipOf(repository, refs, change) ?? refs.local.get(change.baseBranch)
    if (!base) throw new ProblemError('branchMissing', { branch: change.baseBranch })
    if (own.length + others.length === 1 && change.base === base) return []

    /**
     * Once all its work is pushed, the remote's branch counts: people may have merged the base or added commits there.
     */
    async function savedOf({ tip, pushed, branch, fork }: OwnTask['change']) {
      if (!tip || pushed !== tip) return tip
      const { tracking } = fork || change.fork ? await readRefs(atHead(withFork(repository, fork))) : refs
      return tracking.get(branch) ?? tip
    }

    const [found, sides]: [Conflict[], Side[]] = [[], []]
    await inLanes(own, async (task) => {
      const { taskId } = task
      try {
        const commit = (await snapshotOf(repository, task)) ?? (await savedOf(task.change))
        if (commit) sides.push({ taskId, isOwn: true, ...(await measure(git, commit, base)) })
      } catch (error) {
        found.push(unknownFor(taskId, error))
      }
    })
    const heads = others.map(({ head }) => head)
    const fetched = heads.length > 0 ? await commitsOf(git, heads) : undefined
    await inLanes(others, async ({ taskId, head }) => {
      // Its own machine says what keeps it from being measured.
      const side = fetched?.has(head) && (await measure(git, head, base).catch(() => null))
      if (side) sides.push({ taskId, isOwn: false, ...side })
    })

    sides.sort((a, b) => a.taskId.localeCompare(b.taskId))
    for (const { taskId, isOwn, withBase } of sides) if (isOwn && withBase) found.push(conflictOf([taskId], withBase))
    const pairs = sides.flatMap((one, at) =>
      sides
        .slice(at + 1)
        .filter((other) => (one.isOwn || other.isOwn) && overlap(one.footprint, other.footprint))
        .map((other) => [one, other] as const),
    )
    await inLanes(pairs, async ([one, other]) => {
      try {
        const paths = await between(git, one, other)
        if (paths) found.push(conflictOf([one.taskId, other.taskId], paths))
      } catch (error) {
        for (const { taskId, isOwn } of [one, other]) if (isOwn) found.push(unknownFor(taskId, error))
      }
    })
    return found
  }

  return (order: ConflictOrder): Promise<Conflict[]> =>
    context.locks('conflicts', async () => {
      const found: Conflict[] = []
      for (const group of groupsOf(context, order))
        found.push(...(await findIn(group).catch((error) => group.own.map(({ taskId }) => unknownFor(taskId, error)))))
      context.signal.throwIfAborted()
      memo.forgetUnused()
      if (order.own.every(({ stamp }) => stamp === undefined) || Date.now() - emptiedAt > SNAPSHOT_LIFE_MS) {
        emptiedAt = Date.now()
        await rm(folder, { recursive: true, force: true })
      }
      return found
    })
}
