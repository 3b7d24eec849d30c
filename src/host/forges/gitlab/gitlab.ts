import type { PullRequestStatus } from '../../../protocol/git.ts'
import { ProblemError, toProblem } from '../../../protocol/problem.ts'
import type { MergeMethod } from '../../../protocol/pulls.ts'
import type { Env } from '../../environment/child-env.ts'
import { type Api, jsonIn, messageOf } from '../api.ts'
import { below, type Driver, namesSite } from '../driver.ts'
import { checked, type Forge, openOnce } from '../forge.ts'
import { gather } from '../snapshot.ts'
import { type MergeRequest, partsOf } from './parts.ts'
import { asDraft, proposing } from './proposing.ts'

const sitesIn = (env: Env) => [env.GITLAB_HOST, env.GITLAB_URI, env.GL_HOST]

export const gitlab: Driver = {
  sitesIn,
  nests: true,
  owns: ({ href }) => href === 'https://gitlab.com/',
  apiOf: (site) => below(site, 'api/v4'),
  repositoryOf: (path) => `projects/${encodeURIComponent(path)}`,
  probe: {
    path: 'version',
    matches: (reply) => reply.status === 401 && messageOf(reply) === '401 Unauthorized',
  },

  async *tokens(site, env, run) {
    const meant = namesSite(sitesIn(env).find(Boolean) ?? 'https://gitlab.com', site)
    if (meant) yield* [env.GITLAB_TOKEN ?? '', env.GITLAB_ACCESS_TOKEN ?? '']
    const stored = (host: string) => run('glab', ['config', 'get', 'token', '--host', host])
    const token = await stored(site.host)
    // For a host that it does not know, glab answers with any general token that it has.
    if (!token || (!meant && token === (await stored('unknown.invalid')))) return
    yield token
    // The token of a sign-in through the browser lasts two hours, and only this call renews it.
    const renewed = await run('glab', ['auth', 'credential-helper', '--repo', `${site.origin}/any/project`])
    yield Object(jsonIn(renewed)).token?.token ?? ''
  },
  tokenUser: 'oauth2',

  headers: ({ password }) => ({ accept: 'application/json', authorization: `Bearer ${password}` }),
  signedOut: 'gitlabSignedOut',
  connect: (api) => connect(writingById(api)),
}

function statusOf(reply: unknown): PullRequestStatus {
  const { iid: number, web_url: url, source_branch: branch, sha, state } = (reply ?? {}) as MergeRequest
  // It is `locked` while it is being merged.
  return checked({
    number,
    url,
    branch,
    head: sha ?? '',
    state: state === 'merged' || state === 'closed' ? state : 'open',
  })
}

/** GitLab would carry out a line such as `/merge` with the rights of whoever is signed in. */
const withoutQuickActions = (text: string) => text.replaceAll('\r', '').replace(/^\/(?=\w+(\s|$))/gm, '\\/')

/** If a project was renamed or moved, GitLab redirects reads of its old path but refuses writes. */
function writingById(api: Api): Api {
  async function call(path: string, body?: object, method?: string) {
    if (!body || path.startsWith('/')) return api(path, body, method)
    const { id } = (await api('')) as { id: number }
    return api(`/projects/${id}/${path}`, body, method)
  }
  return Object.assign(call, api)
}

function connect(api: Api): Forge {
  const opened = async (filter: Record<string, string>) =>
    (await api(`merge_requests?${new URLSearchParams({ state: 'opened', ...filter })}`)) as MergeRequest[]

  const idOf = async (fork?: string) =>
    ((await api(fork ? `/projects/${encodeURIComponent(fork)}` : '')) as { id: number }).id

  async function findOpen(branch: string, fork?: string) {
    const source = fork && (await idOf(fork))
    const requests = await opened({ source_branch: branch })
    const found = requests.find((it) => it.source_project_id === (source || it.target_project_id))
    return found && statusOf(found)
  }

  return {
    ...proposing(api),
    findPullRequest: findOpen,
    openPullRequest: ({ head, base, title, body, draft, fork }) =>
      openOnce(
        () => findOpen(head, fork),
        async () => {
          const texts = { title: draft ? asDraft(title) : title, description: withoutQuickActions(body) }
          const order = { source_branch: head, target_branch: base, ...texts }
          if (!fork) return statusOf(await api('merge_requests', order))
          // One from a fork is made in the fork.
          return statusOf(
            await api(`/projects/${await idOf(fork)}/merge_requests`, { ...order, target_project_id: await idOf() }),
          )
        },
      ),
    pullRequest: async (number) => statusOf(await api(`merge_requests/${number}`)),
    async look(number) {
      const request = (await api(`merge_requests/${number}`)) as MergeRequest
      return gather(statusOf(request), partsOf(api, request))
    },
    needsBranch: async (branch) => Boolean((await findOpen(branch)) ?? (await opened({ target_branch: branch }))[0]),

    // The project fixes how commits land, and leaves at most the squashing to whoever merges.
    async mergeMethods() {
      const { merge_method, squash_option } = (await api('')) as { merge_method: string; squash_option: string }
      const whole: MergeMethod = merge_method === 'ff' ? 'fast-forward-only' : 'merge'
      if (squash_option === 'always') return ['squash']
      if (squash_option === 'never') return [whole]
      return squash_option === 'default_on' ? ['squash', whole] : [whole, 'squash']
    },

    async merge(number, sha, method) {
      await api(`merge_requests/${number}/merge`, { sha, squash: method === 'squash' }, 'PUT').catch((error) => {
        // Here GitLab says 401 to a valid sign-in that lacks the right.
        throw toProblem(error).code === 'gitlabSignedOut' ? new ProblemError('mergeForbidden', { number }) : error
      })
    },
  }
}
