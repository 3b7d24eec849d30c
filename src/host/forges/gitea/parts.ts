import type { PullReview } from '../../../protocol/pulls.ts'
import { type Api, unlessDenied } from '../api.ts'
import { logOf } from '../logs.ts'
import type { List } from '../pages.ts'
import { mayPush, type PlainComment, type Pull, plainComments, statusesOf } from '../pulls.ts'
import type { Check, Parts, Review } from '../snapshot.ts'

interface GiteaReview {
  id: number
  user: { login: string } | null
  state: string
  body: string
  html_url: string
  dismissed: boolean
  /** Its verdict counts towards a merge. */
  official: boolean
  comments_count: number
}

/** `position` is the line after the change and `original_position` the line before; the other one is 0. */
interface Comment {
  path: string
  position: number
  original_position: number
  body: string
}

/** The list also has draft reviews and review requests, which are left out. */
const VERDICTS: Record<string, PullReview['verdict']> = {
  APPROVED: 'approved',
  REQUEST_CHANGES: 'changes',
  COMMENT: 'comment',
}

const JOB_PAGE = /\/actions\/runs\/\d+\/jobs\/\d+$/

/** A status links to its job's page, whose address does not have the job's id in every version. */
async function logPathOf(list: List, commit: string, page: string): Promise<string | undefined> {
  type Linked = { id: number; html_url: string }
  const runs = await list<Linked>(`actions/runs?head_sha=${commit}`, 'workflow_runs')
  const run = runs.find(({ html_url }) => page.startsWith(`${html_url}/`))
  const jobs = run ? await list<Linked>(`actions/runs/${run.id}/jobs`, 'jobs') : []
  const job = jobs.find(({ html_url }) => html_url === page)
  return job && `actions/jobs/${job.id}/logs`
}

async function checksOf(api: Api, list: List, pull: Pull): Promise<Check[]> {
  return (await statusesOf(list, pull)).map((check) => {
    const { id, url, text } = check
    if (!url || !JOB_PAGE.test(url)) return check
    // A job that is run again keeps its context, but its description has its duration.
    return { ...check, readLog: () => logOf(api, `${id} ${url} ${text}`, () => logPathOf(list, pull.head.sha, url)) }
  })
}

export function partsOf(api: Api, list: List, pull: Pull & { merge_base?: string }): Omit<Parts, 'self'> {
  const { number, draft, mergeable } = pull
  const officials = new Set<string>()

  async function reviews(): Promise<Review[]> {
    const found: Review[] = []
    for (const review of await list<GiteaReview>(`pulls/${number}/reviews`)) {
      const { id, body: text, html_url: url } = review
      const [author, verdict] = [review.user?.login ?? '', VERDICTS[review.state]]
      if (!verdict || review.dismissed) continue
      if (review.official) officials.add(author)
      const listed = review.comments_count > 0 ? await api(`pulls/${number}/reviews/${id}/comments`) : []
      const comments = (listed as Comment[]).map(({ path, position, original_position, body }) => ({
        path,
        line: position || original_position || null,
        text: body,
      }))
      found.push({ id: `review:${id}`, author, verdict, url, text, comments })
    }
    return found
  }

  return {
    // Gitea's one flag is false both for a conflict and while it is still checking for one.
    mergeability: draft ? 'draft' : mergeable ? 'ready' : 'unknown',
    mergeFacts: async () => (pull.merge_base && pull.merge_base !== pull.base.sha ? { behind: true } : {}),
    checks: [() => checksOf(api, list, pull)],
    // The comments come all at once, whichever page is asked for.
    reviews: [reviews, async () => plainComments((await api(`issues/${number}/comments`)) as PlainComment[])],
    // Only the repository's administrators may ask for another's permission.
    canWrite: async (login) => (await unlessDenied(mayPush(api, login))) ?? officials.has(login),
  }
}
