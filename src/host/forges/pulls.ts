import type { PullRequestStatus } from '../../protocol/git.ts'
import type { PullCheck } from '../../protocol/pulls.ts'
import type { Api } from './api.ts'
import { checked, type Forge, openOnce } from './forge.ts'
import type { List } from './pages.ts'
import type { Proposing } from './proposing.ts'
import { type Check, gather, type Parts, type Review } from './snapshot.ts'

/** The fields that GitHub and Gitea share. */
export interface Pull {
  number: number
  html_url: string
  state: string
  merged?: boolean
  draft?: boolean
  mergeable?: boolean | null
  head: { ref: string; sha: string }
  base: { ref: string; sha: string }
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

/** The latest status of each context. The links that Gitea's own runner gives are relative. */
export async function statusesOf(list: List, { head: { sha: commit }, html_url: site }: Pull): Promise<Check[]> {
  const statuses = await list<CommitStatus>(`commits/${commit}/status`, 'statuses')
  return statuses.map(({ context, state, status, description, target_url: link }) => ({
    id: `status:${commit}:${context.slice(0, 120)}`,
    name: context,
    state: STATES[state ?? status ?? ''] ?? 'skipped',
    url: link && URL.canParse(link, site) ? new URL(link, site).href : null,
    text: description ?? '',
  }))
}

export interface PlainComment {
  id: number
  user: { login: string } | null
  body?: string
  html_url: string
}

export const plainComments = (comments: PlainComment[]): Review[] =>
  comments.map(({ id, user, body = '', html_url: url }) => ({
    id: `comment:${id}`,
    author: user?.login ?? '',
    verdict: 'comment',
    url,
    text: body,
    comments: [],
    plain: true,
  }))

export async function mayPush(api: Api, login: string): Promise<boolean> {
  const { permission } = (await api(`collaborators/${encodeURIComponent(login)}/permission`)) as { permission: string }
  return ['write', 'admin', 'owner'].includes(permission)
}

interface Particulars extends Proposing, Pick<Forge, 'needsBranch' | 'mergeMethods' | 'merge' | 'autoMerge'> {
  read(number: number): Promise<Pull>
  findOpen(head: string, fork?: string): Promise<Pull | undefined>
  /** The fields that make a new one with this title a draft. */
  asDraft(title: string): object
  partsOf(pull: Pull): Omit<Parts, 'self'>
}

/** A forge whose pull requests are made and read as GitHub's are. */
export function pullsForge(api: Api, { read, findOpen, asDraft, partsOf, ...own }: Particulars): Forge {
  const findPullRequest: Forge['findPullRequest'] = (head, fork) =>
    findOpen(head, fork).then((pull) => pull && statusOf(pull))
  return {
    ...own,
    findPullRequest,
    openPullRequest: ({ draft, fork, ...order }) =>
      openOnce(
        () => findPullRequest(order.head, fork),
        () =>
          api('pulls', {
            ...order,
            ...(fork && { head: `${fork.split('/')[0]}:${order.head}` }),
            ...(draft && asDraft(order.title)),
          }).then(statusOf),
      ),
    pullRequest: async (number) => statusOf(await read(number)),
    async look(number) {
      const pull = await read(number)
      return gather(statusOf(pull), {
        ...partsOf(pull),
        self: async () => ((await api('/user')) as { login: string }).login,
      })
    },
  }
}
