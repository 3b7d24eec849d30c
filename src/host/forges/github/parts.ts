import type { Mergeability, PullReview } from '../../../protocol/pulls.ts'
import type { Api } from '../api.ts'
import type { List } from '../pages.ts'
import { mayPush, type PlainComment, plainComments, statusesOf } from '../pulls.ts'
import type { Parts, Review } from '../snapshot.ts'
import { checkRuns } from './check-runs.ts'
import { type GithubPull, mergeFactsOf } from './merging.ts'

interface GithubReview {
  id: number
  user: { login: string } | null
  state: string
  body: string | null
  html_url: string
}

interface Comment {
  pull_request_review_id: number | null
  path: string
  line?: number | null
  original_line?: number
  body: string
}

/** A pending review is its author's draft, and a dismissed one no longer counts. */
const VERDICTS: Record<string, PullReview['verdict']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes',
  COMMENTED: 'comment',
}

const MERGEABILITY: Record<string, Mergeability> = {
  clean: 'ready',
  unstable: 'ready',
  has_hooks: 'ready',
  dirty: 'conflict',
  blocked: 'blocked',
  behind: 'blocked',
}

async function reviewsOf(list: List, number: number): Promise<Review[]> {
  const reviews = await list<GithubReview>(`pulls/${number}/reviews`)
  // Read second, so that no review is seen without its comments.
  const comments = reviews.length > 0 ? await list<Comment>(`pulls/${number}/comments`) : []
  return reviews.flatMap(({ id, user, state, body, html_url: url }) => {
    const verdict = VERDICTS[state]
    if (!verdict) return []
    const own = comments
      .filter((comment) => comment.pull_request_review_id === id)
      .map(({ path, line, original_line, body }) => ({ path, line: line ?? original_line ?? null, text: body }))
    return { id: `review:${id}`, author: user?.login ?? '', verdict, url, text: body ?? '', comments: own }
  })
}

export const partsOf = (api: Api, list: List, pull: GithubPull): Omit<Parts, 'self'> => ({
  mergeability: pull.draft ? 'draft' : (MERGEABILITY[pull.mergeable_state ?? ''] ?? 'unknown'),
  mergeFacts: () => mergeFactsOf(api, pull),
  checks: [() => statusesOf(list, pull), () => checkRuns(api, list, pull.head.sha)],
  reviews: [
    () => reviewsOf(list, pull.number),
    async () => plainComments(await list<PlainComment>(`issues/${pull.number}/comments`)),
  ],
  // A review's `author_association` would not do: a member or a collaborator may have read access only.
  canWrite: (login) => mayPush(api, login),
})
