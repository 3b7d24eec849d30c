// The merge queue and auto-merge of the GitHub stand-in, after https://docs.github.com/graphql/reference.
import { seen } from './forge-server.js'

const refusal = (message) => ({ data: null, errors: [{ type: 'UNPROCESSABLE', message }] })

/** Each has the fields of its input, and returns any refusal. */
const mutations = {
  enqueuePullRequest: [
    ['pullRequestId', 'expectedHeadOid'],
    (entry, rules) => {
      if (!rules.queue) return 'No merge queue found for branch'
      if (rules.blocked) return 'Pull request Required status check "test" is expected.'
      entry.queued = true
    },
  ],
  dequeuePullRequest: [['id'], (entry) => void Object.assign(entry, { queued: false })],
  enablePullRequestAutoMerge: [
    ['pullRequestId', 'expectedHeadOid', 'mergeMethod'],
    ({ pull }, rules, { mergeMethod }) => {
      if (!rules.autoMerge) return 'Pull request Auto merge is not allowed for this repository'
      if (pull.mergeable_state === 'clean') return 'Pull request Pull request is in clean status'
      if (mergeMethod !== 'SQUASH') return 'Merge method merge commits are not allowed on this repository'
      pull.auto_merge = { enabled_by: pull.user, merge_method: 'squash', commit_title: '', commit_message: '' }
    },
  ],
  markPullRequestReadyForReview: [['pullRequestId'], ({ pull }) => void Object.assign(pull, { draft: false })],
  convertPullRequestToDraft: [['pullRequestId'], ({ pull }) => void Object.assign(pull, { draft: true })],
  disablePullRequestAutoMerge: [['pullRequestId'], ({ pull }) => void Object.assign(pull, { auto_merge: null })],
}

/** `find` gives the pull request with a node id, and its repository's rules. */
export function serveGraphql({ query, variables: { id, input = {} } }, find) {
  const { entry, rules } = find(id ?? input.pullRequestId ?? input.id)
  if (query.startsWith('query'))
    return { data: { node: { isMergeQueueEnabled: Boolean(rules.queue), isInMergeQueue: Boolean(entry.queued) } } }
  const [, type, name] = /^mutation\(\$input: (\w+)!\) { (\w+)\(input: \$input\)/.exec(query)
  const [fields, act] = mutations[name]
  if (type.toLowerCase() !== `${name}input`.toLowerCase() || Object.keys(input).some((key) => !fields.includes(key)))
    seen.breaches.push(`${query}: not described`)
  const moved = input.expectedHeadOid && input.expectedHeadOid !== entry.pull.head.sha
  const message = moved ? 'Head branch was modified. Review and try the merge again.' : act(entry, rules, input)
  return message ? refusal(message) : { data: { [name]: { clientMutationId: null } } }
}
