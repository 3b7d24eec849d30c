import type { ForgeKind, PullRequestStatus } from '../../protocol/git.ts'
import { toProblem } from '../../protocol/problem.ts'
import type { Api } from './api.ts'
import type { Forge } from './forge.ts'

/** The fields that GitHub and Gitea share. */
export interface Pull {
  number: number
  html_url: string
  state: string
  merged?: boolean
  head: { ref: string; sha: string }
}

function statusOf(reply: unknown): PullRequestStatus {
  const { number, html_url: url, state, merged, head } = (reply ?? {}) as Pull
  // The address becomes a link in the channel.
  if (!Number.isInteger(number) || !/^https?:\/\//.test(url)) throw new Error('The forge sent no pull request.')
  return { number, url, head: head.sha, state: merged ? 'merged' : state === 'open' ? 'open' : 'closed' }
}

/** A repository may allow only some of these, and says 405 to the others. */
const MERGE_METHODS = ['merge', 'squash', 'rebase']

interface Particulars {
  findOpen(head: string): Promise<Pull | undefined>
  merge(path: string, commit: string, method: string): Promise<unknown>
}

/** A forge whose pull requests are made and read as GitHub's are. */
export function pullsForge(kind: ForgeKind, api: Api, { findOpen, merge }: Particulars): Forge {
  return {
    kind,
    async openPullRequest(order) {
      // A call that failed may have gone through, or have lost to another that did.
      const create = () =>
        api('pulls', order).catch(async (error) => (await findOpen(order.head)) ?? Promise.reject(error))
      const { number, url } = statusOf((await findOpen(order.head)) ?? (await create()))
      return { number, url }
    },
    pullRequest: async (number) => statusOf(await api(`pulls/${number}`)),
    async merge(number, commit) {
      let refusal: unknown
      for (const method of MERGE_METHODS) {
        try {
          return void (await merge(`pulls/${number}/merge`, commit, method))
        } catch (error) {
          if (toProblem(error).params?.status !== 405) throw error
          refusal ??= error
        }
      }
      throw refusal
    },
  }
}
