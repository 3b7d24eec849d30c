import type { PullRequestStatus } from '../../protocol/git.ts'
import type { Mergeability, PullCheck, PullReview, PullSight } from '../../protocol/pulls.ts'
import { cut, oneLine } from '../../protocol/text.ts'
import { unlessDenied } from './api.ts'
import { isWebAddress } from './forge.ts'

const NAME_CHARACTERS = 200
const TEXT_CHARACTERS = 10_000

export type Review = Omit<PullReview, 'standing'>

/** Where a forge keeps the parts of a pull request. */
export interface Parts {
  mergeability: Mergeability
  checks: (() => Promise<PullCheck[]>)[]
  reviews(): Promise<Review[]>
  /** The name of the account that is signed in. */
  self(): Promise<string>
  /** Asked after `reviews`, of their authors. */
  canWrite(author: string): Promise<boolean>
}

function shortened(text: string): string {
  const { kept, rest } = cut(text.replace(/\r\n?/g, '\n').trim(), TEXT_CHARACTERS)
  return rest > 0 ? `${kept}… [${rest} more characters]` : kept
}

const tidy = <Item extends { url: string | null; text: string }>(item: Item): Item => ({
  ...item,
  url: isWebAddress(item.url) ? item.url : null,
  text: shortened(item.text),
})

async function withStandings(reviews: Review[], { self, canWrite }: Parts): Promise<PullReview[]> {
  const me = reviews.length > 0 ? await unlessDenied(self()) : undefined
  const standings = new Map<string, PullReview['standing']>()
  for (const author of new Set(reviews.map(({ author }) => author))) {
    if (author === me) standings.set(author, 'self')
    else if (author && (await unlessDenied(canWrite(author)))) standings.set(author, 'writer')
  }
  return reviews.map((review) => ({
    ...tidy(review),
    author: oneLine(review.author, NAME_CHARACTERS),
    standing: standings.get(review.author) ?? 'other',
    comments: review.comments.map((comment) => ({ ...comment, text: shortened(comment.text) })),
  }))
}

/** Asks one thing at a time, as forges ask of their clients. A part that the sign-in may not see hides no other. */
export async function gather(status: PullRequestStatus, parts: Parts): Promise<PullSight> {
  const checks = []
  for (const read of parts.checks) checks.push(await unlessDenied(read()))
  const reviews = await unlessDenied(parts.reviews())
  return {
    ...status,
    mergeability: parts.mergeability,
    checks: checks
      .flatMap((some) => some ?? [])
      .map((check) => ({ ...tidy(check), name: oneLine(check.name, NAME_CHARACTERS) }))
      .sort((a, b) => a.name.localeCompare(b.name, 'en')),
    reviews: await withStandings(reviews ?? [], parts),
    gap: !reviews || checks.includes(undefined) ? { code: 'pullPartlyHidden' } : null,
  }
}
