import { useEffect, useState } from 'react'
import { useFormat } from './format.ts'

export function Time({ at, className }: { at: number; className: string }) {
  const format = useFormat()
  return (
    <time dateTime={new Date(at).toISOString()} title={format.full(at)} className={className}>
      {format.time(at)}
    </time>
  )
}

export function Elapsed({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  return <span className="whitespace-nowrap tabular-nums">{useFormat().duration(now - since)}</span>
}
