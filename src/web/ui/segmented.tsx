import { useId } from 'react'

interface Props<Value> {
  label: string
  options: { value: Value; label: string }[]
  value: Value
  onChange(value: Value): void
}

/** A few radio buttons side by side. */
export function Segmented<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  const name = useId()
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="flex w-fit max-w-full shrink-0 flex-wrap rounded-lg bg-press/70 p-0.5"
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex h-6 items-center whitespace-nowrap rounded-md px-2.5 font-medium text-faint text-xs outline-accent transition pointer-coarse:h-10 hover:text-ink has-checked:bg-[light-dark(#fff,#3a3732)] has-checked:text-ink has-checked:shadow-card has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            className="absolute inset-0 cursor-pointer opacity-0"
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  )
}
