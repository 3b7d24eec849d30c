import type { PullRequestStatus } from '../../protocol/git.ts'
import type { PullCheck } from '../../protocol/pulls.ts'
import type { Api } from './api.ts'
import { checked, type Forge, openOnce } from './forge.ts'
import type { List } from './pages.ts'
import { gather, type Parts } from './sight.ts'

/** The fields that GitHub and Gitea share. */
export interface Pull {
  number: number
  html_url: string
  state: string
  merged?: boolean
  draft?: boolean
  mergeable?: boolean | null
  head: { ref: string; sha: string }
  base: { ref: string }
}

function statusOf(reply: unknown): PullRequestStatus {
  const { number, html_url: url, state, merged, head } = (reply ?? {}) as Pull
  const ended = merged ? 'merged' : 'closed'
  return checked({ number, url, branch: head?.ref, head: head?.sha, state: state === 'open' ? 'open' : ended })
}

interface CommitStatus {
  context: string
  /** Gitea calls it `status`. */
  state?: string
  status?: string
  description: string | null
  target_url: string | null
}

const STATES: Record<string, PullCheck['state']> = {
  pending: 'pending',
  success: 'passed',
  failure: 'failed',
  error: 'failed',
}

/** The latest status of each context. `site` completes the links that Gitea's own runner gives. */
async function statusesOf(list: List, commit: string, site: string): Promise<PullCheck[]> {
  const statuses = await list<CommitStatus>(`commits/${commit}/status`, 'statuses')
  return statuses.map(({ context, state, status, description, target_url: link }) => ({
    id: `status:${commit}:${context.slice(0, 120)}`,
    name: context,
    state: STATES[state ?? status ?? ''] ?? 'skipped',
    url: link && URL.canParse(link, site) ? new URL(link, site).href : null,
    text: description ?? '',
  }))
}

export async function mayPush(api: Api, login: string): Promise<boolean> {
  const { permission } = (await api(`collaborators/${encodeURIComponent(login)}/permission`)) as { permission: string }
  return ['write', 'admin', 'owner'].includes(permission)
}

interface Particulars extends Pick<Forge, 'needsBranch' | 'mergeMethods' | 'merge'> {
  read(number: number): Promise<Pull>
  findOpen(head: string): Promise<Pull | undefined>
  /** All but the commit statuses. */
  partsOf(pull: Pull): Omit<Parts, 'self'>
}

/** A forge whose pull requests are made and read as GitHub's are. */
export function pullsForge(api: Api, list: List, { read, findOpen, partsOf, ...own }: Particulars): Forge {
  return {
    ...own,
    openPullRequest: (order) =>
      openOnce(
        () => findOpen(order.head).then((pull) => pull && statusOf(pull)),
        () => api('pulls', order).then(statusOf),
      ),
    pullRequest: async (number) => statusOf(await read(number)),
    async look(number) {
      const pull = await read(number)
      const status = statusOf(pull)
      const parts = partsOf(pull)
      return gather(status, {
        ...parts,
        checks: [() => statusesOf(list, status.head, status.url), ...parts.checks],
        self: async () => ((await api('/user')) as { login: string }).login,
      })
    },
  }
}
