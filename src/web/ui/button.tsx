import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import { cx } from './cx.ts'
import { Spinner } from './status.tsx'
import { useTooltip } from './tooltip.tsx'

const variants = {
  primary: 'bg-accent-fill text-on-accent shadow-card enabled:hover:brightness-110',
  danger: 'bg-danger-fill text-on-accent shadow-card enabled:hover:brightness-110',
  secondary: 'border border-line-strong bg-raised shadow-card not-disabled:hover:bg-sunken',
  ghost: 'text-faint enabled:hover:bg-press enabled:hover:text-ink aria-expanded:bg-press',
}

const sizes = {
  sm: 'h-7 gap-1.5 rounded-md px-2.5 text-sm pointer-coarse:h-11 pointer-coarse:min-w-11 [&_.lucide]:size-3.5',
  md: 'h-9 gap-2 rounded-lg px-3.5 text-sm pointer-coarse:h-11',
  icon: 'size-7 rounded-md pointer-coarse:size-11',
}

interface Look {
  variant?: keyof typeof variants
  size?: keyof typeof sizes
}

type Props = ComponentProps<'button'> & Look & { icon?: LucideIcon; busy?: boolean }

/** A busy button ignores presses and says so, but is not `disabled`, which would drop the keyboard's focus. */
export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  busy,
  className,
  children,
  onClick,
  ...rest
}: Props) {
  return (
    <button
      type="button"
      aria-busy={busy}
      aria-disabled={busy || undefined}
      className={cx(
        'inline-flex shrink-0 items-center justify-center whitespace-nowrap font-medium transition disabled:opacity-45',
        variants[variant],
        sizes[size],
        className,
      )}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  )
}

export function IconButton({ label, ...rest }: Props & { label: string; icon: LucideIcon }) {
  const tooltip = useTooltip(label)
  return (
    <>
      <Button variant="ghost" size="icon" aria-label={label} {...tooltip.handlers} {...rest} />
      {!rest.disabled && tooltip.popup}
    </>
  )
}
