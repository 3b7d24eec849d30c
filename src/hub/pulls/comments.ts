import type { LineComment } from '../../protocol/api/pulls.ts'
import { limits } from '../../protocol/limits.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { cut, oneLine } from '../../protocol/text.ts'

const QUOTE_CHARACTERS = 300
const QUOTE_LINES = 30

/**
 * A fence longer than any run of backticks in `text`, so that nothing in it can end the code block or mention anyone.
 */
const ticksAround = (text: string, least: number) =>
  '`'.repeat(Math.max(least, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length + 1)))

/** For a long range, quotes only its start and end. */
function quoted(lines: string[]): string {
  const shown = lines.length > QUOTE_LINES ? lines.toSpliced(QUOTE_LINES / 2, lines.length - QUOTE_LINES, '…') : lines
  return shown.map((line) => cut(line.replace(/[\r\n\u2028\u2029]+/g, ' '), QUOTE_CHARACTERS).kept).join('\n')
}

function section({ path, startLine, line, quote, text }: LineComment): string {
  const lines = startLine && startLine !== line ? `${Math.min(startLine, line)}-${Math.max(startLine, line)}` : line
  const place = `${oneLine(path, 1000)}:${lines}`
  const ticks = ticksAround(place, 1)
  const code = quoted(quote?.split('\n') ?? [])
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
