import { diffWordsWithSpace } from 'diff'
import type { Token } from '../markdown/highlight.ts'
import type { Line } from './review-items.ts'

const LONGEST_LINE = 1000
/** For lines that share less than this, highlighting words would be noise. */
const LEAST_SHARED = 0.4

/** The stretches of a line that its partner lacks. */
function changedIn({ kind, text, partner }: Line): [number, number][] {
  if (partner === undefined || text.length + partner.length > 2 * LONGEST_LINE) return []
  const [before, after] = kind === 'added' ? [partner, text] : [text, partner]
  const ranges: [number, number][] = []
  let [at, shared] = [0, 0]
  for (const { value, added, removed } of diffWordsWithSpace(before, after, { maxEditLength: 60 }) ?? []) {
    if (kind === 'added' ? removed : added) continue
    const last = ranges.at(-1)
    if (!added && !removed) shared += value.trim().length
    else if (last && text.slice(last[1], at).trim() === '') last[1] = at + value.length
    else ranges.push([at, at + value.length])
    at += value.length
  }
  return shared < LEAST_SHARED * Math.min(before.trim().length, after.trim().length) ? [] : ranges
}

/** A line's tokens, split where its changed words begin and end. */
export function withChangedWords(line: Line, tokens: Token[]): (Token & { changed?: boolean })[] {
  const ranges = changedIn(line)
  return tokens.flatMap((token) => {
    const end = token.at + token.text.length
    const starts = [token.at, ...ranges.flat().filter((at) => at > token.at && at < end)]
    return starts.map((at, index) => ({
      ...token,
      at,
      text: token.text.slice(at - token.at, (starts[index + 1] ?? end) - token.at),
      changed: ranges.some(([from, to]) => from <= at && at < to),
    }))
  })
}
