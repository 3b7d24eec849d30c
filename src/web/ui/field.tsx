import { ChevronDown } from 'lucide-react'
import { type ComponentProps, type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import { cx } from './cx.ts'

export const inputLook =
  'w-full rounded-lg border border-line-strong bg-raised px-3 py-[7px] text-sm shadow-card outline-none transition focus:border-accent focus:ring-3 focus:ring-accent-wash aria-invalid:border-danger'

interface Labelled {
  label: string
  hint?: ReactNode
  error?: ReactNode
  /** The longest value that the hub takes. Unlike `maxLength`, it never cuts what is pasted. */
  most?: number
}

/** The field's error, and the props with which it keeps its form from being sent for a value that is too long. */
function useValidity({ error, most }: Partial<Labelled>, value: unknown) {
  const { t } = useTranslation()
  const long = most !== undefined && String(value).trim().length > most ? t('invalid.long', { most }) : ''
  const ref = (field: HTMLInputElement | HTMLTextAreaElement | null) => field?.setCustomValidity(long)
  return [error || long, { ref, 'aria-invalid': Boolean(error || long) }] as const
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
export function TextField({ label, hint, error: given, most, sign, className, ...rest }: InputProps) {
  const id = useId()
  const [error, validity] = useValidity({ error: given, most }, rest.value)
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
          {...validity}
          autoComplete="off"
          className={cx(inputLook, sign && 'pl-7', className)}
          {...rest}
        />
      </div>
    </Field>
  )
}

export function TextArea({ label, hint, most, ...rest }: Omit<Labelled, 'error'> & ComponentProps<'textarea'>) {
  const id = useId()
  const [error, validity] = useValidity({ most }, rest.value)
  return (
    <Field {...{ id, label, hint, error }}>
      <textarea
        id={id}
        aria-describedby={`${id}-note`}
        rows={3}
        className={cx(inputLook, 'block')}
        {...validity}
        {...rest}
      />
    </Field>
  )
}

interface SelectProps<Value> {
  label: string
  options: { value: Value; label: string }[]
  value: Value
  onChange(value: Value): void
}

export function SelectField<Value extends string | number>({ label, options, value, onChange }: SelectProps<Value>) {
  const id = useId()
  return (
    <Field {...{ id, label }}>
      <div className="relative">
        <select
          id={id}
          className={cx(inputLook, 'appearance-none truncate pr-8')}
          value={value}
          onChange={({ target }) => onChange(options[target.selectedIndex]?.value ?? value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronDown className="pointer-events-none absolute inset-y-0 right-2.5 my-auto text-faint" />
      </div>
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
