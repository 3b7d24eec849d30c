import { type ComponentProps, type ReactNode, useId } from 'react'
import { cx } from './cx.ts'

export const inputLook =
  'w-full rounded-lg border border-line-strong bg-raised px-3 py-[7px] text-sm shadow-card outline-none transition focus:border-accent focus:ring-3 focus:ring-accent-wash aria-invalid:border-danger'

interface Labelled {
  label: string
  hint?: ReactNode
  error?: ReactNode
}

function Field({ id, label, hint, error, children }: Labelled & { id: string; children: ReactNode }) {
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-semibold text-sm">
        {label}
      </label>
      {children}
      <div id={`${id}-note`} className={cx('text-xs empty:hidden', error ? 'text-danger' : 'text-faint')}>
        {error || hint}
      </div>
    </div>
  )
}

type InputProps = Labelled & ComponentProps<'input'> & { sign?: string }

/** `sign` stands before the value, such as the at sign of a handle. */
export function TextField({ label, hint, error, sign, className, ...rest }: InputProps) {
  const id = useId()
  return (
    <Field {...{ id, label, hint, error }}>
      <div className="relative">
        {sign && (
          <span aria-hidden className="absolute inset-y-0 left-3 flex items-center text-faint text-sm">
            {sign}
          </span>
        )}
        <input
          id={id}
          aria-describedby={`${id}-note`}
          aria-invalid={Boolean(error)}
          autoComplete="off"
          className={cx(inputLook, sign && 'pl-7', className)}
          {...rest}
        />
      </div>
    </Field>
  )
}

export function TextArea({ label, hint, ...rest }: Omit<Labelled, 'error'> & ComponentProps<'textarea'>) {
  const id = useId()
  return (
    <Field {...{ id, label, hint }}>
      <textarea id={id} aria-describedby={`${id}-note`} rows={3} className={cx(inputLook, 'block')} {...rest} />
    </Field>
  )
}

/** For names, paths and commands, which a phone must not correct. */
export const verbatim = { spellCheck: false, autoCapitalize: 'none', autoCorrect: 'off' } as const

export function FieldGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-semibold text-sm">{label}</legend>
      {children}
    </fieldset>
  )
}
