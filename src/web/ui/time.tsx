import { useFormat } from './format.ts'
import { useNow } from './hooks.ts'

export function Time({ at, className }: { at: number; className: string }) {
  const format = useFormat()
  return (
    <time
      dateTime={new Date(at).toISOString()}
      className={className}
      // Formatting a date is slow, and most titles are never shown.
      onPointerEnter={({ currentTarget }) => currentTarget.setAttribute('title', format.full(at))}
    >
      {format.time(at)}
    </time>
  )
}

export function Elapsed({ since }: { since: number }) {
  const now = useNow(1000)
  return <span className="whitespace-nowrap tabular-nums">{useFormat().duration(now - since)}</span>
}
