import type { Mergeability, PullCheck, PullReview } from '../../../protocol/pulls.ts'
import { type Api, unlessDenied } from '../api.ts'
import type { List } from '../pages.ts'
import { mayPush, type Pull } from '../pulls.ts'
import type { Parts, Review } from '../sight.ts'

interface CheckRun {
  id: number
  name: string
  status: string
  conclusion: string | null
  html_url: string | null
  output: { title: string | null; summary: string | null; text: string | null; annotations_count: number }
}

interface Annotation {
  path: string
  start_line: number
  message: string | null
}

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

/** The other conclusions, such as `cancelled`, say nothing about the code. */
const CONCLUSIONS: Record<string, PullCheck['state']> = {
  success: 'passed',
  failure: 'failed',
  timed_out: 'failed',
  startup_failure: 'failed',
  action_required: 'pending',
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

async function checkRuns(api: Api, list: List, commit: string): Promise<PullCheck[]> {
  const checks: PullCheck[] = []
  for (const run of await list<CheckRun>(`commits/${commit}/check-runs`, 'check_runs')) {
    const { id, name, output } = run
    const state = run.status === 'completed' ? (CONCLUSIONS[run.conclusion ?? ''] ?? 'skipped') : 'pending'
    const lines = [output.title]
    if (state === 'failed') {
      const notes = output.annotations_count > 0 && (await unlessDenied(api(`check-runs/${id}/annotations`)))
      const places = ((notes || []) as Annotation[]).map((note) => `${note.path}:${note.start_line}: ${note.message}`)
      lines.push(output.summary, ...places, output.text)
    }
    checks.push({ id: `run:${id}`, name, state, url: run.html_url, text: lines.filter(Boolean).join('\n') })
  }
  return checks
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

export const partsOf = (api: Api, list: List, pull: Pull & { mergeable_state?: string }): Omit<Parts, 'self'> => ({
  mergeability: pull.draft ? 'draft' : (MERGEABILITY[pull.mergeable_state ?? ''] ?? 'unknown'),
  checks: [() => checkRuns(api, list, pull.head.sha)],
  reviews: () => reviewsOf(list, pull.number),
  // A review's `author_association` would not do: a member or a collaborator may have read access only.
  canWrite: (login) => mayPush(api, login),
})
