import { below, type Driver, namesSite } from '../driver.ts'
import { type Pull, pullsForge } from '../pulls.ts'

const isCloud = ({ host, protocol }: URL) =>
  protocol === 'https:' && (host === 'github.com' || host.endsWith('.ghe.com'))

export const github: Driver = {
  sitesIn: (env) => [env.GH_HOST, env.GITHUB_SERVER_URL],
  owns: isCloud,
  apiOf: (site) => (isCloud(site) ? `https://api.${site.host}` : below(site, 'api/v3')),
  probe: { path: 'meta', matches: ({ headers }) => headers.has('x-github-enterprise-version') },

  async *tokens(site, env, run) {
    const named = namesSite(env.GH_HOST, site)
    // GITHUB_SERVER_URL is how Actions says which site its token is for.
    const general = env.GITHUB_SERVER_URL
      ? namesSite(env.GITHUB_SERVER_URL, site)
      : isCloud(site) && (named || site.host === 'github.com')
    if (general) yield* [env.GH_TOKEN ?? '', env.GITHUB_TOKEN ?? '']
    if (named && !isCloud(site)) yield* [env.GH_ENTERPRISE_TOKEN ?? '', env.GITHUB_ENTERPRISE_TOKEN ?? '']
    yield await run('gh', ['auth', 'token', '--hostname', site.host])
  },

  headers: ({ password }) => ({ accept: 'application/vnd.github+json', authorization: `Bearer ${password}` }),
  signedOut: 'githubSignedOut',

  connect: (api, owner) =>
    pullsForge('github', api, {
      async findOpen(head) {
        const query = new URLSearchParams({ state: 'open', head: `${owner}:${head}` })
        // GitHub ignores a filter that it cannot resolve, as after the owner is renamed.
        return ((await api(`pulls?${query}`)) as Pull[]).find((pull) => pull.head.ref === head)
      },
      merge: (path, sha, method) => api(path, { sha, merge_method: method }, 'PUT'),
    }),
}
