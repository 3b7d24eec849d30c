import { setTimeout } from 'node:timers/promises'
import { type Problem, toProblem } from '../../../protocol/problem.ts'
import { type Api, messageOf, unlessDenied } from '../api.ts'
import { below, type Driver, namesSite } from '../driver.ts'
import { lister } from '../pages.ts'
import { type Pull, pullsForge } from '../pulls.ts'
import { partsOf } from './parts.ts'
import { asDraft, proposing } from './proposing.ts'

type GiteaPull = Pull & Record<'head' | 'base', { ref: string; repo_id: number; repo: { full_name: string } | null }>

const METHOD_SETTINGS = [
  ['merge', 'allow_merge_commits'],
  ['squash', 'allow_squash_merge'],
  ['rebase', 'allow_rebase'],
  ['rebase-merge', 'allow_rebase_explicit'],
  ['fast-forward-only', 'allow_fast_forward_only_merge'],
] as const

/** Gitea takes in pushes through a queue, and until then answers 404 for a repository that was empty. */
const PUSH_QUEUE_DELAYS_MS = [250, 500, 1000, 1500, 2000]

const isLoopback = ({ hostname }: URL) => ['localhost', '127.0.0.1', '[::1]'].includes(hostname)

/** Forgejo keeps Gitea's API. */
export const gitea: Driver = {
  sitesIn: (env) => [env.GITEA_URL, env.FORGEJO_URL],
  owns: ({ host }) => host === 'codeberg.org' || host === 'gitea.com',
  apiOf: (site) => below(site, 'api/v1'),
  repositoryOf: (path) => `repos/${path}`,
  probe: {
    path: 'version',
    // A site that hides everything from visitors refuses in these words.
    matches: (reply) =>
      reply.status === 200
        ? typeof Object(reply.json).version === 'string'
        : /only signed in user/i.test(messageOf(reply)),
  },

  async *tokens(site, env) {
    for (const name of ['GITEA', 'FORGEJO']) {
      // Anyone can run a Gitea, so a token that names no site does not leave this machine.
      const meant = env[`${name}_URL`] ? namesSite(env[`${name}_URL`], site) : isLoopback(site)
      if (meant) yield env[`${name}_TOKEN`] ?? ''
    }
  },

  // Basic takes a password and a token alike.
  headers: ({ username, password }) => ({
    accept: 'application/json',
    authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`,
  }),
  signedOut: 'giteaSignedOut',

  connect(api) {
    const list = lister(api, { parameter: 'limit', size: 50, capped: true })
    // The list has no filter by head.
    const opened = () => list<GiteaPull>('pulls?state=open')
    const isFrom = ({ head, base }: GiteaPull, branch: string, fork?: string) =>
      head.ref === branch &&
      (fork ? head.repo?.full_name.toLowerCase() === fork.toLowerCase() : head.repo_id === base.repo_id)
    const forge = pullsForge(api, {
      read: (number) => readPull(api, number),
      ...proposing(api),
      asDraft: (title) => ({ title: asDraft(title) }),
      findOpen: async (branch, fork) => (await opened()).find((pull) => isFrom(pull, branch, fork)),
      partsOf: (pull) => partsOf(api, list, pull),
      needsBranch: async (branch) => (await opened()).some((pull) => isFrom(pull, branch) || pull.base.ref === branch),
      async mergeMethods() {
        const settings = (await api('')) as Record<string, unknown>
        const isUsual = (method: string) => Number(method === settings.default_merge_style)
        return METHOD_SETTINGS.filter(([, name]) => settings[name])
          .map(([method]) => method)
          .sort((a, b) => isUsual(b) - isUsual(a))
      },
      async merge(number, commit, method) {
        await patiently(
          () => api(`pulls/${number}/merge`, { Do: method, head_commit_id: commit }),
          ({ detail }) => /try again later/i.test(detail ?? ''),
        )
      },
    })
    return {
      ...forge,
      openPullRequest: (order) =>
        patiently(
          () => forge.openPullRequest(order),
          ({ params }) => params?.status === 404,
        ),
    }
  },
}

/** Gitea's `head` follows the branch even after a merge. Only the pull request's own ref stays at what was merged. */
async function readPull(api: Api, number: number): Promise<Pull> {
  const pull = (await api(`pulls/${number}`)) as Pull
  if (!pull?.merged) return pull
  const [ref] = [await unlessDenied(api(`git/refs/pull/${number}/head`))].flat() as { object: { sha: string } }[]
  return { ...pull, head: { ...pull.head, sha: ref?.object.sha ?? '' } }
}

/** Repeats a call for as long as it may be failing only because Gitea has not caught up with a push. */
async function patiently<T>(call: () => Promise<T>, tooEarly: (problem: Problem) => boolean): Promise<T> {
  for (const delayMs of PUSH_QUEUE_DELAYS_MS) {
    try {
      return await call()
    } catch (error) {
      if (!tooEarly(toProblem(error))) throw error
      await setTimeout(delayMs)
    }
  }
  return call()
}
