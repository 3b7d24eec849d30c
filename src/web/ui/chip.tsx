import { ChevronDown } from 'lucide-react'
import { cx } from './cx.ts'

export const chipLook = (set: boolean) =>
  cx(
    'relative flex h-7 max-w-full items-center gap-1.5 rounded-lg border font-medium text-xs outline-accent pointer-coarse:h-11 has-focus-visible:outline-2',
    set ? 'border-accent/40 bg-accent-wash text-accent' : 'border-line-strong text-soft hover:bg-hover',
  )

interface Props {
  label: string
  values: string[]
  /** The empty value filters nothing. */
  value: string
  named(value: string): string
  onChange(value: string): void
}

/** A filter with a choice of values. */
export function SelectChip({ label, values, value, named, onChange }: Props) {
  return (
    <span className={cx(chipLook(value !== ''), 'pr-2 pl-2.5')}>
      <span aria-hidden className="max-w-44 truncate">
        {named(value)}
      </span>
      <ChevronDown className="size-3.5" />
      <select
        aria-label={label}
        className="absolute inset-0 w-full cursor-pointer bg-raised text-ink opacity-0"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {[...new Set(['', ...values, value])].map((value) => (
          <option key={value} value={value}>
            {named(value)}
          </option>
        ))}
      </select>
    </span>
  )
}
