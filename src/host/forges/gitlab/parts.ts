import type { Mergeability, PullCheck } from '../../../protocol/pulls.ts'
import type { Api } from '../api.ts'
import { logOf } from '../logs.ts'
import { type List, lister } from '../pages.ts'
import type { Check, Parts, Review } from '../snapshot.ts'

export interface MergeRequest {
  iid: number
  web_url: string
  state: string
  source_branch: string
  source_project_id: number
  target_project_id: number
  sha: string | null
  detailed_merge_status?: string
  head_pipeline?: { id: number; sha: string; ref: string; status: string; web_url: string } | null
}

interface Job {
  id: number
  name: string
  status: string
  allow_failure: boolean
  description: string | null
  target_url: string | null
}

interface User {
  id: number
  username: string
}

interface Note {
  id: number
  /** Null for a comment that is no thread. */
  type: string | null
  author: User
  body: string
  system: boolean
  internal?: boolean
  resolved?: boolean
  position?: { new_path: string; new_line: number | null; old_line: number | null }
}

export const DEVELOPER = 30

/** Every other status is a stage before running. */
const STATES: Record<string, PullCheck['state']> = {
  success: 'passed',
  failed: 'failed',
  canceled: 'skipped',
  skipped: 'skipped',
  manual: 'skipped',
}

/** Every other status names a rule that is not met. */
const MERGEABILITY: Record<string, Mergeability> = {
  mergeable: 'ready',
  conflict: 'conflict',
  draft_status: 'draft',
  unchecked: 'unknown',
  checking: 'unknown',
  preparing: 'unknown',
  approvals_syncing: 'unknown',
}

async function checksOf(api: Api, list: List, { sha, web_url, head_pipeline }: MergeRequest): Promise<Check[]> {
  // A pipeline for the merged result runs on a commit of its own. Any other on another commit is an old one.
  const current =
    head_pipeline?.sha === sha || /^refs\/merge-requests\/\d+\/(merge|train)$/.test(head_pipeline?.ref ?? '')
  const pipeline = current ? head_pipeline : null
  const jobs: Job[] = []
  for (const commit of new Set([sha, pipeline?.sha])) {
    if (commit) jobs.push(...(await list<Job>(`repository/commits/${commit}/statuses`)))
  }
  // Each pipeline of a commit lists its own run of a job.
  const latest = new Map(jobs.sort((a, b) => a.id - b.id).map((job) => [job.name, job]))
  const checks: Check[] = [...latest.values()].map(({ id, name, status, allow_failure, description, target_url }) => ({
    id: `job:${id}`,
    name,
    state: status === 'failed' && allow_failure ? 'skipped' : (STATES[status] ?? 'pending'),
    url: target_url ?? web_url.replace(/merge_requests\/\d+$/, `jobs/${id}`),
    text: description ?? '',
    // A status with a link of its own comes from outside GitLab.
    readLog: target_url ? undefined : () => logOf(api, `job:${id}`, () => `jobs/${id}/trace`),
  }))
  // With a broken configuration or a failed downstream pipeline, no job here fails.
  if (pipeline?.status === 'failed' && !checks.some(({ state }) => state === 'failed' || state === 'pending')) {
    checks.push({ id: `pipeline:${pipeline.id}`, name: 'pipeline', state: 'failed', url: pipeline.web_url, text: '' })
  }
  return checks
}

/** GitLab has no review objects, so each note in a thread and each verdict counts as one review. */
export function partsOf(api: Api, request: MergeRequest): Parts {
  const list = lister(api, { parameter: 'per_page', size: 100 })
  const path = `merge_requests/${request.iid}`
  const userIds = new Map<string, number>()

  function reviewBy({ id, username }: User, key: string, verdict: Review['verdict']): Review {
    userIds.set(username, id)
    return { id: key, author: username, verdict, url: request.web_url, text: '', comments: [] }
  }

  function reviewOf({ id, author, body: text, position }: Note): Review {
    const review = { ...reviewBy(author, `note:${id}`, 'comment'), url: `${request.web_url}#note_${id}` }
    if (!position) return { ...review, text }
    return {
      ...review,
      comments: [{ path: position.new_path, line: position.new_line ?? position.old_line ?? null, text }],
    }
  }

  async function reviews(): Promise<Review[]> {
    const { approved_by } = (await api(`${path}/approvals`)) as { approved_by: { user: User }[] }
    const reviewers = await list<{ user: User; state: string }>(`${path}/reviewers`)
    const objectors = reviewers.filter(({ state }) => state === 'requested_changes').map(({ user }) => user)
    // A review's summary is a plain comment, which otherwise is just conversation.
    const isReview = ({ type, author }: Note) => type !== null || objectors.some(({ id }) => id === author.id)
    const notes = (await list<Note>(`${path}/notes?sort=asc`)).filter(
      (note) => !note.system && !note.internal && !note.resolved,
    )
    return [
      ...notes.filter(isReview).map(reviewOf),
      ...approved_by.map(({ user }) => reviewBy(user, `approval:${user.id}`, 'approved')),
      ...objectors.map((user) => reviewBy(user, `objection:${user.id}`, 'changes')),
      ...notes.filter((note) => !isReview(note)).map((note) => ({ ...reviewOf(note), plain: true })),
    ]
  }

  return {
    mergeability: MERGEABILITY[request.detailed_merge_status ?? 'unchecked'] ?? 'blocked',
    mergeFacts: async () => (request.detailed_merge_status === 'need_rebase' ? { behind: true } : {}),
    checks: [() => checksOf(api, list, request)],
    reviews: [reviews],
    self: async () => ((await api('/user')) as User).username,
    canWrite: async (name) =>
      ((await api(`members/all/${userIds.get(name)}`)) as { access_level: number }).access_level >= DEVELOPER,
  }
}
