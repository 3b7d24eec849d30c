import type { ConflictOrder } from '../../protocol/collisions.ts'
import { unlessUnreadable } from '../../system/json-file.ts'
import { atHead } from '../git/fork.ts'
import { commitsOf } from '../git/refs.ts'
import { hasRemote } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import { type Change, findTask, type Run } from '../worktrees/records.ts'
import { openTrusted } from '../worktrees/trust.ts'

export type OwnTask = ConflictOrder['own'][number] & { run: Run; change: Change }

/** Tasks that go into the same branch of the same repository. No others can collide. */
export interface Group {
  /** That of its first task, for where the repository is and what its base is called. */
  change: Change
  own: OwnTask[]
  others: ConflictOrder['others']
}

export function groupsOf({ records }: Context, order: ConflictOrder): Group[] {
  const groups = new Map<string, Group>()
  for (const task of order.own) {
    const found = unlessUnreadable(() => findTask(records, task.taskId))
    if (!found) continue
    const { change } = found
    const key = `${change.commonGitDir}\0${change.baseBranch}`
    const group = groups.get(key) ?? { change, own: [], others: [] }
    group.own.push({ ...task, ...found })
    group.others.push(...order.others.filter((it) => it.beside === task.taskId && it.baseBranch === change.baseBranch))
    groups.set(key, group)
  }
  return [...groups.values()]
}

async function fetchGroup(context: Context, { change, own, others }: Group): Promise<void> {
  const { remotes } = context
  const repository = await openTrusted(context, change)
  if (!hasRemote(repository)) return
  const { heads } = await remotes.look(repository)
  const base = heads.get(change.baseBranch)
  if (base) await remotes.fetchBranch(repository, change.baseBranch, base)
  const wanted = [
    ...own.flatMap(({ head, change: { branch, fork } }) => (head ? { head, branch, fork } : [])),
    ...others.flatMap(({ head, branch }) => (heads.has(branch) ? { head, branch, fork: undefined } : [])),
  ]
  const here = await commitsOf(
    repository.git,
    wanted.map(({ head }) => head),
  )
  for (const { head, branch, fork } of wanted.filter(({ head }) => !here.has(head)))
    await remotes.fetchBranch(atHead({ ...repository, fork }), branch, head).catch(() => {})
}

export async function fetchHeads(context: Context, order: ConflictOrder): Promise<void> {
  await Promise.allSettled(groupsOf(context, order).map((group) => fetchGroup(context, group)))
}
