import { ProblemError } from '../../../protocol/problem.ts'
import type { MergeFacts } from '../../../protocol/pulls.ts'
import { oneLine } from '../../../protocol/text.ts'
import { type Api, unlessDenied } from '../api.ts'
import type { Forge } from '../forge.ts'
import type { Pull } from '../pulls.ts'

export type GithubPull = Pull & { node_id?: string; mergeable_state?: string; auto_merge?: object | null }

interface Answer {
  data?: { node?: { isMergeQueueEnabled: boolean; isInMergeQueue: boolean } | null }
  errors?: { message: string }[]
}

/** Merge queues, auto-merge and drafts are only in this API, which lies beside `/api/v3`. Its refusals have status 200. */
const graphql = async (api: Api, query: string, variables: object) =>
  ((await api('/../graphql', { query, variables })) ?? {}) as Answer

/** A server from before merge queues answers with an error, and so with no node. */
async function queueOf(api: Api, { node_id: id }: GithubPull): Promise<MergeFacts['queue']> {
  const query = 'query($id: ID!) { node(id: $id) { ... on PullRequest { isMergeQueueEnabled isInMergeQueue } } }'
  const node = (await unlessDenied(graphql(api, query, { id })))?.data?.node
  return node?.isInMergeQueue ? 'queued' : node?.isMergeQueueEnabled ? 'required' : undefined
}

async function mutate(
  api: Api,
  { number }: GithubPull,
  name: string,
  input: object,
  refusal: 'mergeRefused' | 'readyRefused' | 'draftRefused' = 'mergeRefused',
): Promise<void> {
  const type = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input`
  const query = `mutation($input: ${type}!) { ${name}(input: $input) { clientMutationId } }`
  const causes = (await graphql(api, query, { input })).errors?.map(({ message }) => message)
  if (causes) throw new ProblemError(refusal, { number }, oneLine(causes.join(' '), 500))
}

export async function mergeFactsOf(api: Api, pull: GithubPull): Promise<MergeFacts> {
  // A query cannot be conditional, so it is repeated for one commit only where there is a queue.
  const hasQueue = await api.once(`queue ${pull.number} ${pull.base.ref} ${pull.head.sha}`, async () =>
    Boolean(await queueOf(api, pull)),
  )
  const queue = hasQueue ? await queueOf(api, pull) : undefined
  const behind = pull.mergeable_state === 'behind'
  // GitHub refuses auto-merge for what can be merged at once.
  const waits = queue !== 'queued' && !pull.draft && (behind || pull.mergeable_state === 'blocked')
  const isAllowed = async () => ((await api('')) as { allow_auto_merge?: boolean }).allow_auto_merge
  const autoMerge = pull.auto_merge ? 'on' : waits && (await isAllowed()) && 'available'
  return { ...(behind && { behind }), ...(queue && { queue }), ...(autoMerge && { autoMerge }) }
}

export function merging(api: Api, read: (number: number) => Promise<GithubPull>): Pick<Forge, 'merge' | 'autoMerge'> {
  return {
    async merge(number, sha, method) {
      const pull = await read(number)
      const queue = await queueOf(api, pull)
      if (!queue) await api(`pulls/${number}/merge`, { sha, merge_method: method }, 'PUT')
      if (queue === 'required')
        await mutate(api, pull, 'enqueuePullRequest', { pullRequestId: pull.node_id, expectedHeadOid: sha })
    },
    autoMerge: {
      async enable(number, expectedHeadOid, method) {
        const pull = await read(number)
        const input = { pullRequestId: pull.node_id, expectedHeadOid, mergeMethod: method.toUpperCase() }
        await mutate(api, pull, 'enablePullRequestAutoMerge', input)
      },
      async cancel(number) {
        const pull = await read(number)
        if (pull.auto_merge) await mutate(api, pull, 'disablePullRequestAutoMerge', { pullRequestId: pull.node_id })
        if ((await queueOf(api, pull)) === 'queued') await mutate(api, pull, 'dequeuePullRequest', { id: pull.node_id })
      },
    },
  }
}

export async function markReady(api: Api, pull: GithubPull): Promise<void> {
  if (pull.draft)
    await mutate(api, pull, 'markPullRequestReadyForReview', { pullRequestId: pull.node_id }, 'readyRefused')
}

export async function markDraft(api: Api, pull: GithubPull): Promise<void> {
  if (!pull.draft) await mutate(api, pull, 'convertPullRequestToDraft', { pullRequestId: pull.node_id }, 'draftRefused')
}
