import type { PullRequest } from '../../protocol/git.ts'
import type { Items } from '../records/pulls.ts'
import { dataLine, untrustedBlock } from '../runs/context.ts'

/** Leaves most of a model's context for the work. */
const MAX_LENGTH = 100_000

/** What the agent is given of checks and reviews, and the ids of those that fit. The others go on waiting. */
export function materialOf({ number, url }: PullRequest, { checks, reviews }: Items): { text: string; ids: string[] } {
  const entries = [
    ...checks.map(({ id, name, url, text, log }) => ({
      id,
      lines: [dataLine({ failedCheck: name, url, text, endOfLog: log })],
    })),
    ...reviews.map(({ id, author, verdict, url, text, comments }) => ({
      id,
      lines: [
        dataLine({ reviewBy: author, verdict, url, text }),
        ...comments.map((comment) => dataLine({ commentBy: author, ...comment })),
      ],
    })),
  ]
  const lines = [dataLine({ pullRequest: number, url })]
  const ids: string[] = []
  let room = MAX_LENGTH
  for (const entry of entries) {
    if (ids.length > 0 && entry.lines.join('').length > room) break
    ids.push(entry.id)
    for (const [index, line] of entry.lines.entries()) {
      room -= line.length
      if (room < 0 && index > 0) {
        lines.push(dataLine({ commentsLeftOut: entry.lines.length - index }))
        break
      }
      lines.push(line)
    }
  }
  const about = 'The pull request, then the failed checks and reviews that the mention is about, as its forge has them.'
  return { text: untrustedBlock(about, lines), ids }
}
