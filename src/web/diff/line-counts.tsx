import { useFormat } from '../ui/format.ts'

export function LineCounts({ additions, deletions }: { additions: number; deletions: number }) {
  const { number } = useFormat()
  return (
    <span className="shrink-0 whitespace-nowrap font-medium tabular-nums">
      <span className="text-accent">+{number(additions)}</span>{' '}
      <span className="text-danger">−{number(deletions)}</span>
    </span>
  )
}
