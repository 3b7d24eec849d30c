import type { PullReview } from '../../../protocol/pulls.ts'
import { type Api, unlessDenied } from '../api.ts'
import type { List } from '../pages.ts'
import { mayPush, type Pull } from '../pulls.ts'
import type { Parts, Review } from '../sight.ts'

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

/** The list also has drafts, and requests for a review. */
const VERDICTS: Record<string, PullReview['verdict']> = {
  APPROVED: 'approved',
  REQUEST_CHANGES: 'changes',
  COMMENT: 'comment',
}

export function partsOf(api: Api, list: List, { number, draft, mergeable }: Pull): Omit<Parts, 'self'> {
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
    // One flag stands for a conflict and for a check that is still under way.
    mergeability: draft ? 'draft' : mergeable ? 'ready' : 'blocked',
    checks: [],
    reviews,
    // Only the repository's administrators may ask for another's permission.
    canWrite: async (login) => (await unlessDenied(mayPush(api, login))) ?? officials.has(login),
  }
}
