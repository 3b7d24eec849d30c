// What this browser remembers of the reader's way through a diff.
import { useEffect, useState } from 'react'
import { save, savedUnder } from '../state/saved.ts'
import type { ReviewFile } from './review-files.ts'

const PREFIX = 'thorp.review.'
const KEPT_REVIEWS = 100

interface Memory {
  /** The version at which each file was marked, by its path. */
  viewed: [string, string][]
  /** The range that was last seen, and the one of the look before that. */
  last?: string
  previous?: string
  at: number
}

const read = (id: string): Memory => JSON.parse(localStorage.getItem(PREFIX + id) ?? '{"viewed":[],"at":0}')

function remember(id: string, change: Partial<Memory>): void {
  save(PREFIX + id, JSON.stringify({ ...read(id), ...change, at: Date.now() }))
  const all = savedUnder(PREFIX).map(([key]) => ({ key, at: read(key).at }))
  for (const { key } of all.sort((a, b) => b.at - a.at).slice(KEPT_REVIEWS)) save(PREFIX + key, false)
}

export function useViewed(id: string) {
  const [viewed, setViewed] = useState(() => new Map(read(id).viewed))
  function mark({ path, version }: ReviewFile, isViewed: boolean) {
    const next = new Map(read(id).viewed)
    if (isViewed) next.set(path, version)
    else next.delete(path)
    remember(id, { viewed: [...next] })
    setViewed(next)
  }
  return { viewed, mark }
}

const endOf = (range?: string) => range?.split('..')[1]

/** The last range that the reader saw before `range`. So opening the diff again does not reset "Since my last look". */
export function useLastLook(id: string, range: string | undefined): string | undefined {
  const [start, setStart] = useState(() => read(id))
  if (range && !start.last) setStart({ ...start, last: range })
  const since = range && [start.last, start.previous].find((other) => other && endOf(other) !== endOf(range))
  useEffect(() => {
    if (range) remember(id, { last: range, previous: since })
  }, [id, range, since])
  return since
}
