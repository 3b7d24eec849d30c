import { createStore, useStore } from 'zustand'
import type { LineComment } from '../../protocol/api/pulls.ts'
import { followSaved, save, savedUnder } from '../state/saved.ts'
import type { CodeRow } from './parse-diff.ts'

type Draft = LineComment & { quote: string }
export type Spot = Omit<Draft, 'text'>

const SIGNS = { added: '+', removed: '-', same: ' ' }

/** Where a comment on these lines goes. The numbers of removed lines are used only if all the lines were removed. */
export function spotOf(path: string, lines: CodeRow[]): Spot | undefined {
  const after = lines.flatMap((line) => line.after ?? [])
  const numbers = after.length > 0 ? after : lines.flatMap((line) => line.before ?? [])
  const line = numbers.at(-1)
  const quote = lines.map(({ kind, text }) => SIGNS[kind] + text).join('\n')
  return line ? { path, line, quote, ...(numbers.length > 1 && { startLine: numbers[0] }) } : undefined
}

/** Whether a comment belongs below this line. One diff may have as added what another has as unchanged. */
export function isOn(spot: Spot, path: string, { kind, text, before, after }: CodeRow): boolean {
  if (spot.path !== path || spot.line !== (after ?? before)) return false
  const quoted = spot.quote.split('\n')
  const kept = quoted.findLast((line) => !line.startsWith('-'))
  return (kind === 'removed') === (kept === undefined) && (kept ?? quoted.at(-1))?.slice(1) === text
}

const isAt = (spot: Spot) => (comment: Spot) =>
  comment.path === spot.path && comment.line === spot.line && comment.quote === spot.quote

const PREFIX = 'thorp.comments.'
const store = createStore<Record<string, Draft[] | undefined>>(() =>
  Object.fromEntries(savedUnder(PREFIX).map(([runId, saved]) => [runId, JSON.parse(saved)])),
)
followSaved(PREFIX, (runId, saved = '[]') => store.setState({ [runId]: JSON.parse(saved) }))

const isWritten = ({ text }: Draft) => text.trim() !== ''

/** The comments on a run's diff that have not been sent. They are in every tab, and outlast the sheet and a reload. */
export function useCommentDrafts(runId: string) {
  const all = useStore(store, (byRun) => byRun[runId]) ?? []
  function change(next: (now: Draft[]) => Draft[]) {
    const comments = next(store.getState()[runId] ?? [])
    store.setState({ [runId]: comments })
    const written = comments.filter(isWritten)
    save(PREFIX + runId, written.length > 0 && JSON.stringify(written))
  }
  return {
    written: all.filter(isWritten),
    all,
    textAt: (spot: Spot) => all.find(isAt(spot))?.text,
    write: (spot: Spot, text: string) =>
      change((now) => {
        const index = now.findIndex(isAt(spot))
        return index < 0 ? [...now, { ...spot, text }] : now.with(index, { ...spot, text })
      }),
    remove: (spot: Spot) => change((now) => now.filter((comment) => !isAt(spot)(comment))),
    /** Any that has been rewritten since stays. */
    drop: (comments: Draft[]) => change((now) => now.filter((comment) => !comments.includes(comment))),
    /** A line that has a new comment by now keeps that. */
    restore: (comments: Draft[]) =>
      change((now) => [...comments.filter((comment) => !now.some(isAt(comment))), ...now]),
  }
}

export type CommentDrafts = ReturnType<typeof useCommentDrafts>
