import type { SearchHit } from '../../protocol/reports.ts'

const MARKED = /`([^`]+)`|(?<![\w*/])\*\*(?![\s/])(.+?)(?<![\s/])\*\*/g

/** A line of Markdown without the signs for bold and code. */
export const plain = (markdown: string) => markdown.replace(MARKED, '$1$2')

/** The same for an excerpt, whose marks move with their words. */
export function plainExcerpt({ excerpt, marks }: Pick<SearchHit, 'excerpt' | 'marks'>) {
  const dropped = [...excerpt.matchAll(MARKED)].flatMap(({ index, 0: { length }, 1: code }) =>
    (code ? [0, length - 1] : [0, 1, length - 2, length - 1]).map((offset) => index + offset),
  )
  const moved = (at: number) => at - dropped.filter((index) => index < at).length
  return { excerpt: plain(excerpt), marks: marks.map(([start, end]): [number, number] => [moved(start), moved(end)]) }
}
