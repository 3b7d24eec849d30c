import type { LucideIcon } from 'lucide-react'
import { Button } from '../ui/button.tsx'

interface Props {
  icon: LucideIcon
  label: string
  hint: string
  on: boolean
  onChange(on: boolean): void
}

/** Switches on a way to work on the message that is being written. */
export function Toggle({ icon, label, hint, on, onChange }: Props) {
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={icon}
      aria-pressed={on}
      aria-label={label}
      title={hint}
      className="px-2! aria-pressed:bg-accent-wash! aria-pressed:text-accent!"
      onClick={() => onChange(!on)}
    >
      <span className="@max-md:hidden">{label}</span>
    </Button>
  )
}
