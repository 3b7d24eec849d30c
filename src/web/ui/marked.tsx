import type { SearchHit } from '../../protocol/reports.ts'

/** An excerpt with a search's matches marked. */
export const Marked = ({ excerpt, marks }: Pick<SearchHit, 'excerpt' | 'marks'>) => (
  <>
    {marks.flatMap(([start, end], index) => [
      excerpt.slice(marks[index - 1]?.[1] ?? 0, start),
      <mark key={start} className="rounded-[3px] bg-wait-fill/30 font-medium text-ink">
        {excerpt.slice(start, end)}
      </mark>,
    ])}
    {excerpt.slice(marks.at(-1)?.[1] ?? 0)}
  </>
)
