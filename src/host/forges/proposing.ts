import type { Issue } from '../../protocol/branch-shapes.ts'
import type { Api } from './api.ts'
import type { List } from './pages.ts'

/** Where a pull request comes from and goes to. */
interface PullOrigin {
  baseBranch: string
  author: string
  /** The signed-in account opened it. */
  isOwn: boolean
  /** The other repository that has its branch, if any. The path is '' once that has been deleted. */
  fork: { path: string; defaultBranch: string } | null
}

/** What a forge is asked about where work starts and lands. */
export interface Proposing {
  originOf(number: number): Promise<PullOrigin>
  /** Marks a draft as ready for review. */
  markReady(number: number): Promise<void>
  markDraft(number: number): Promise<void>
  retarget(number: number, base: string): Promise<void>
  /** Closes it without a merge. */
  closePull(number: number): Promise<void>
  /** Whether the signed-in account can push to the repository. */
  mayWrite(): Promise<boolean>
  issue(number: number): Promise<Issue>
}

type User = { login: string } | null
type Side = { ref: string; repo: { full_name: string; default_branch: string } | null }

/** The calls that GitHub and Gitea share. `comments` reads those of an issue. */
export function proposingPulls(api: Api, comments: List): Omit<Proposing, 'markReady' | 'markDraft'> {
  return {
    async originOf(number) {
      const { user, head, base } = (await api(`pulls/${number}`)) as { user: User; head: Side; base: Side }
      const { full_name: path = '', default_branch: defaultBranch = '' } = head.repo ?? {}
      return {
        baseBranch: base.ref,
        author: user?.login ?? '',
        isOwn: user?.login === ((await api('/user')) as User)?.login,
        fork: path === base.repo?.full_name ? null : { path, defaultBranch },
      }
    },
    async retarget(number, base) {
      await api(`pulls/${number}`, { base }, 'PATCH')
    },
    async closePull(number) {
      await api(`pulls/${number}`, { state: 'closed' }, 'PATCH')
    },
    mayWrite: async () => ((await api('')) as { permissions?: { push?: boolean } }).permissions?.push === true,
    async issue(number) {
      type Written = { user: User; body?: string | null }
      const said = ({ user, body }: Written) => ({ author: user?.login ?? '', text: body ?? '' })
      const issue = (await api(`issues/${number}`)) as Written & { title: string }
      const replies = await comments<Written>(`issues/${number}/comments`)
      return { number, title: issue.title, ...said(issue), comments: replies.map(said) }
    },
  }
}
