import { createStore, useStore } from 'zustand'
import type { LineComment } from '../../protocol/api/pulls.ts'
import { followSaved, save, savedUnder } from '../state/saved.ts'
import type { DiffRow } from './parse-diff.ts'

type Draft = Required<LineComment>
export type Spot = Omit<Draft, 'text'>

const SIGNS = { added: '+', removed: '-', same: ' ' }

/** The place of a comment on each row that can take one. */
export function spotsOf(rows: DiffRow[]): (Spot | undefined)[] {
  let path = ''
  return rows.map((row) => {
    if (row.kind === 'file') path = row.path
    if (row.kind !== 'added' && row.kind !== 'removed' && row.kind !== 'same') return undefined
    const line = row.after ?? row.before
    return path && line ? { path, line, quote: SIGNS[row.kind] + row.text } : undefined
  })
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
    /** Those whose line is not among `spots`, as the agent has since changed or moved it. */
    adrift: (spots: (Spot | undefined)[]) =>
      all.filter((comment) => !spots.some((spot) => spot && isAt(spot)(comment))),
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
