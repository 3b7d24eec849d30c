import type { LineComment } from '../../protocol/api/pulls.ts'
import { limits } from '../../protocol/limits.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { cut, oneLine } from '../../protocol/text.ts'

const QUOTE_CHARACTERS = 300

/** More backticks than any run of them in `text`, so that nothing in it can end the code or mention anyone. */
const ticksAround = (text: string, least: number) =>
  '`'.repeat(Math.max(least, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length + 1)))

function section({ path, line, quote, text }: LineComment): string {
  const place = `${oneLine(path, 1000)}:${line}`
  const ticks = ticksAround(place, 1)
  const code = cut(quote?.replace(/[\r\n\u2028\u2029]+/g, ' ') ?? '', QUOTE_CHARACTERS).kept
  const fence = ticksAround(code, 3)
  const heading = ticks.length > 1 ? `${ticks} ${place} ${ticks}` : `${ticks}${place}${ticks}`
  return [heading, ...(code.trim() ? [`${fence}diff\n${code}\n${fence}`] : []), text].join('\n\n')
}

/** Comments on a diff's lines as one mention. */
export function mentionOf(handle: string, comments: LineComment[]): string {
  const text = [`@${handle}`, ...comments.map(section)].join('\n\n')
  if (text.length > limits.messageLength) throw new ProblemError('commentsTooLong', { limit: limits.messageLength })
  return text
}
