import type { PullRequestStatus } from '../../protocol/git.ts'
import type { Mergeability, MergeFacts, PullCheck, PullReview, PullSnapshot } from '../../protocol/pulls.ts'
import { cut, oneLine } from '../../protocol/text.ts'
import { unlessDenied } from './api.ts'
import { isWebAddress } from './forge.ts'

const NAME_CHARACTERS = 200
const TEXT_CHARACTERS = 10_000
/** When more jobs than this fail, they mostly fail alike. */
const MAX_LOGS = 10

export type Review = Omit<PullReview, 'standing'>

export type Check = PullCheck & { readLog?(): Promise<string | undefined> }

/** Where a forge keeps the parts of a pull request. */
export interface Parts {
  mergeability: Mergeability
  mergeFacts(): Promise<MergeFacts>
  checks: (() => Promise<Check[]>)[]
  reviews: (() => Promise<Review[]>)[]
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

async function withLogs(checks: Check[]): Promise<PullCheck[]> {
  const found: PullCheck[] = []
  let left = MAX_LOGS
  for (const { readLog, ...check } of checks.sort((a, b) => a.name.localeCompare(b.name, 'en'))) {
    const log = check.state === 'failed' && readLog && left-- > 0 && (await readLog())
    found.push({ ...tidy(check), name: oneLine(check.name, NAME_CHARACTERS), ...(log && { log }) })
  }
  return found
}

/**
 * Makes one request at a time, as forges ask their clients to. If the sign-in may not see one part, the others are
 * still read.
 */
export async function gather(status: PullRequestStatus, parts: Parts): Promise<PullSnapshot> {
  const checks = []
  for (const read of parts.checks) checks.push(await unlessDenied(read()))
  const reviews = []
  for (const read of parts.reviews) reviews.push(await unlessDenied(read()))
  return {
    ...status,
    mergeability: parts.mergeability,
    ...(status.state === 'open' && (await unlessDenied(parts.mergeFacts()))),
    checks: await withLogs(checks.flatMap((some) => some ?? [])),
    reviews: await withStandings(
      reviews.flatMap((some) => some ?? []),
      parts,
    ),
    gap: [...checks, ...reviews].includes(undefined) ? { code: 'pullPartlyHidden' } : null,
  }
}
