const LIST_MARKERS = /^[ \t]*((?:[-*+]|\d{1,9}[.)])[ \t]+)*/
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/
const INDENTED = /^(?: {4}| {0,3}\t)/
const LINK = /\[[^[\]\n]*\]\([^()\n]*\)/g

/** Marks a paragraph's code spans, which run from some backticks to the next run of as many, and its links. */
function markInline(marks: Uint8Array, text: string, start: number, end: number): void {
  const paragraph = text.slice(start, end)
  const runs = [...paragraph.matchAll(/`+/g)].map(({ 0: { length }, index }) => ({ length, index, closer: -1 }))
  const nearest = new Map<number, number>()
  for (const run of runs.toReversed()) {
    run.closer = nearest.get(run.length) ?? -1
    nearest.set(run.length, run.index)
  }
  for (const { length, index, closer } of runs) {
    const opens = closer >= 0 && !marks[start + index] && paragraph[index - 1] !== '\\'
    if (opens) marks.fill(1, start + index, start + closer + length)
  }
  for (const { 0: link, index } of paragraph.matchAll(LINK)) marks.fill(1, start + index, start + index + link.length)
}

/**
 * Marks each offset of a Markdown text that lies in code, a quote or a link, in one pass: a full parser
 * takes seconds over a long message. As in other chats, a quote ends with its last `>` line.
 */
export function quotedOffsets(text: string): Uint8Array {
  const marks = new Uint8Array(text.length)
  let fence = ''
  let inList = false
  let paragraphStart = -1
  let start = 0

  function endParagraph() {
    if (paragraphStart >= 0) markInline(marks, text, paragraphStart, start)
    paragraphStart = -1
  }

  for (const line of text.split('\n')) {
    const [prefix = '', marker] = LIST_MARKERS.exec(line) ?? []
    const content = line.slice(prefix.length).trimEnd()
    const run = FENCE.exec(content)?.[0]
    let quoted = true
    if (fence) {
      if (!marker && run === content && run.startsWith(fence)) fence = ''
    } else if (inList || paragraphStart >= 0 || !INDENTED.test(line)) {
      quoted = run !== undefined || content.startsWith('>')
      if (quoted || marker || !content) endParagraph()
      if (marker) inList = true
      else if (content && !prefix && paragraphStart < 0) inList = false
      if (!quoted && content && paragraphStart < 0) paragraphStart = start
      fence = run ?? ''
    }
    if (quoted) marks.fill(1, start, start + line.length)
    start += line.length + 1
  }
  endParagraph()
  return marks
}
