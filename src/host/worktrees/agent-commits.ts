import { basename } from 'node:path'
import type { Git } from '../git/git.ts'
import { commitOf } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { importCommit, sideWork, viewOf } from './commits.ts'
import type { Context } from './context.ts'
import { idInside, type RefMap, readHead, readRefMap, readSideTips } from './git-dir.ts'
import type { Worktree } from './records.ts'

/** The commits in a worktree's git directory. The person's repository has them only after `take` has copied them. */
export async function openAgentCommits(context: Context, repository: Repository, worktree: Worktree, scratch: string) {
  const { gitDir, store, branch } = worktree
  // A linked worktree's refs and objects are the person's.
  const refs: RefMap = store ? readRefMap(gitDir) : new Map()
  const linkedHead = () => commitOf(repository.git, `worktrees/${basename(gitDir)}/HEAD`)
  const head = store ? readHead(gitDir, refs) : { ref: undefined, id: (await linkedHead()) ?? undefined }
  const lent = store ? [...readRefMap(store).values()] : []
  const saved = [worktree.commit, worktree.head, branch?.commit].flatMap((id) => id || [])
  const known = new Set([...saved, ...lent])
  let opened: Promise<Git> | undefined
  const view = () => {
    opened ??= store ? viewOf(context, repository, scratch, gitDir, store) : Promise.resolve(repository.git)
    return opened
  }

  /** Ids that could not be taken. */
  const unreadable = new Set<string>()
  const tips = readSideTips(gitDir, refs)

  return {
    refs,
    head,
    unreadable,
    /** The commit of the task's branch, unless the agent has deleted or renamed that. */
    tip: branch && refs.get(`refs/heads/${branch.name}`),
    merging: idInside(gitDir, 'MERGE_HEAD'),
    /** What the remote has, as far as the store or the agent's git knows. */
    remotes: [...lent, ...tips.remotes],

    /** Brings a commit into the person's repository. */
    async take(id: string | undefined): Promise<string | undefined> {
      if (!id || unreadable.has(id)) return undefined
      const isThere = store
        ? known.has(id) || (await importCommit(repository, await view(), id, [...known]))
        : await commitOf(repository.git, id)
      ;(isThere ? known : unreadable).add(id)
      return isThere ? id : undefined
    },

    /** The commits and stashes that are neither in the history of `elsewhere`, nor saved or kept before. */
    async beside(elsewhere: string[]) {
      const accounted = new Set([...elsewhere, ...saved, ...lent, ...(worktree.accounted ?? []), ...tips.remotes])
      const fresh = (ids: string[]) => ids.filter((id) => !accounted.has(id))
      // Those of a linked worktree are on branches that the person has.
      const commits = store ? fresh(tips.commits) : []
      const candidates = { ...tips, commits, stashes: fresh(tips.stashes), tags: fresh(tips.tags) }
      const ids = [...commits, ...candidates.stashes, ...candidates.tags]
      return {
        ids,
        ...(ids.length > 0 ? await sideWork(await view(), candidates, [...accounted]) : { commits: [], stashes: [] }),
      }
    },
  }
}

export type AgentCommits = Awaited<ReturnType<typeof openAgentCommits>>
