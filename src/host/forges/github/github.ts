import { below, type Driver, namesSite } from '../driver.ts'
import { lister } from '../pages.ts'
import { proposingPulls } from '../proposing.ts'
import { type Pull, pullsForge } from '../pulls.ts'
import { markDraft, markReady, merging } from './merging.ts'
import { partsOf } from './parts.ts'

const METHOD_SETTINGS = [
  ['merge', 'allow_merge_commit'],
  ['squash', 'allow_squash_merge'],
  ['rebase', 'allow_rebase_merge'],
] as const

const isCloud = ({ host, protocol }: URL) =>
  protocol === 'https:' && (host === 'github.com' || host.endsWith('.ghe.com'))

export const github: Driver = {
  sitesIn: (env) => [env.GH_HOST, env.GITHUB_SERVER_URL],
  owns: isCloud,
  apiOf: (site) => (isCloud(site) ? `https://api.${site.host}` : below(site, 'api/v3')),
  repositoryOf: (path) => `repos/${path}`,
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

  connect(api, path) {
    const list = lister(api, { parameter: 'per_page', size: 100 })
    const opened = async (filter: Record<string, string>) =>
      (await api(`pulls?${new URLSearchParams({ state: 'open', ...filter })}`)) as Pull[]
    // GitHub ignores a filter that it cannot resolve, as after the owner is renamed.
    const findOpen = async (head: string, fork = path) =>
      (await opened({ head: `${fork.split('/')[0]}:${head}` })).find((pull) => pull.head.ref === head)
    const read = async (number: number) => (await api(`pulls/${number}`)) as Pull
    return pullsForge(api, {
      ...merging(api, read),
      read,
      findOpen,
      ...proposingPulls(api, list),
      asDraft: () => ({ draft: true }),
      markReady: async (number) => markReady(api, await read(number)),
      markDraft: async (number) => markDraft(api, await read(number)),
      partsOf: (pull) => partsOf(api, list, pull),
      needsBranch: async (branch) => Boolean((await findOpen(branch)) ?? (await opened({ base: branch }))[0]),
      async mergeMethods() {
        const settings = (await api('')) as Record<string, unknown>
        // Not every token is shown these settings.
        return METHOD_SETTINGS.filter(([, name]) => settings[name] !== false).map(([method]) => method)
      },
    })
  },
}
