import { useState } from 'react'
import type { LineComment } from '../../protocol/api/pulls.ts'
import type { DiffRow } from '../runs/parse-diff.ts'

export type Spot = Required<Omit<LineComment, 'text'>>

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

const isAt = (spot: Spot) => (comment: LineComment) =>
  comment.path === spot.path && comment.line === spot.line && comment.quote === spot.quote

/** The comments on a run's diff that have not been sent. They outlast the sheet, and a reload. */
export function useCommentDrafts(runId: string) {
  const name = `thorp.comments.${runId}`
  const [all, setAll] = useState<LineComment[]>(() => JSON.parse(localStorage.getItem(name) ?? '[]'))
  function keep(next: LineComment[]) {
    setAll(next)
    const written = next.filter(({ text }) => text.trim())
    if (written.length > 0) localStorage.setItem(name, JSON.stringify(written))
    else localStorage.removeItem(name)
  }
  return {
    written: all.filter(({ text }) => text.trim()),
    textAt: (spot: Spot) => all.find(isAt(spot))?.text,
    write(spot: Spot, text: string) {
      const index = all.findIndex(isAt(spot))
      keep(index < 0 ? [...all, { ...spot, text }] : all.with(index, { ...spot, text }))
    },
    remove: (spot: Spot) => keep(all.filter((comment) => !isAt(spot)(comment))),
    replace: keep,
  }
}

export type CommentDrafts = ReturnType<typeof useCommentDrafts>
