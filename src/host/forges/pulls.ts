import type { ForgeKind } from '../../protocol/git.ts'
import type { Api } from './api.ts'
import type { Forge, PullRequestStatus } from './forge.ts'

/** The fields that GitHub and Gitea share. */
export interface Pull {
  number: number
  html_url: string
  state: string
  merged?: boolean
}

function statusOf(reply: unknown): PullRequestStatus {
  const { number, html_url: url, state, merged } = (reply ?? {}) as Pull
  // The address becomes a link in the channel.
  if (!Number.isInteger(number) || !/^https?:\/\//.test(url)) throw new Error('The forge sent no pull request.')
  return { number, url, state: merged ? 'merged' : state === 'open' ? 'open' : 'closed' }
}

/** A forge whose pull requests are made and read as GitHub's are. */
export function pullsForge(kind: ForgeKind, api: Api, findOpen: (head: string) => Promise<Pull | undefined>): Forge {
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
  }
}
