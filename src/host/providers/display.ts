import { relative } from 'node:path'
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import { head } from '../../protocol/ends.ts'
import type { Subject } from '../../protocol/session-events.ts'
import { oneLine } from '../../protocol/text.ts'

const SUMMARY_LENGTH = 160
/** For a tool's input and output in a transcript. What a request asks for is never cut. */
const DETAIL_LENGTH = 16_000
/** Beyond this many changed lines, finding the shortest diff would hold the event loop. */
const MAX_EDITS = 500

export const summarize = (text: string): string => oneLine(text.slice(0, DETAIL_LENGTH), SUMMARY_LENGTH)

export const indented = (value: unknown): string => JSON.stringify(value ?? {}, null, 2)

export function clip(text: string): string {
  if (text.length <= DETAIL_LENGTH) return text
  return `${head(text, DETAIL_LENGTH)}\n…`
}

/** Relative inside the worktree and absolute outside it, so that leaving it stands out. */
export function shownPath(worktree: string, path: string): string {
  const inner = relative(worktree, path)
  return path.startsWith('/') && inner && !/^\.\.(\/|$)/.test(inner) ? inner : path
}

/** The names on a diff's `---` and `+++` lines. */
export const diffName = (side: 'a' | 'b', path: string): string => (path.startsWith('/') ? path : `${side}/${path}`)

function rewriteHunk(before: string, after: string): string {
  const [removed = [], added = []] = [before, after].map((text) => (text ? text.replace(/\n$/, '').split('\n') : []))
  const range = ({ length }: string[]) => `${Math.min(length, 1)},${length}`
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)]
  return `@@ -${range(removed)} +${range(added)} @@\n${lines.join('\n')}\n`
}

/** A unified diff of one file. Null stands for a file that does not exist. */
export function fileDiff(path: string, before: string | null, after: string | null): string {
  const from = before === null ? '/dev/null' : diffName('a', path)
  const to = after === null ? '/dev/null' : diffName('b', path)
  const options = { context: 3, maxEditLength: MAX_EDITS, headerOptions: FILE_HEADERS_ONLY }
  return (
    createTwoFilesPatch(from, to, before ?? '', after ?? '', undefined, undefined, options) ??
    `--- ${from}\n+++ ${to}\n${rewriteHunk(before ?? '', after ?? '')}`
  )
}

export function summarizeSubject(subject: Subject): string {
  if (subject.type === 'command') return summarize(subject.command)
  if (subject.type === 'host') return summarize(subject.host)
  return summarize(subject.type === 'edit' ? subject.paths.join(', ') : subject.name)
}
