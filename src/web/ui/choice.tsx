import { type ComponentProps, type ReactNode, useId } from 'react'
import { cx } from './cx.ts'

type Props = Omit<ComponentProps<'input'>, 'title' | 'children'> & {
  title: string
  /** When to pick it, in a line. */
  hint?: ReactNode
  badge?: ReactNode
  art?: ReactNode
  /** Shown inside the card, below its label. */
  children?: ReactNode
  /** Without a frame of its own, for a choice within a choice. */
  nested?: boolean
}

const markLook =
  'shrink-0 appearance-none border border-faint/70 bg-raised checked:border-accent-fill disabled:opacity-40 forced-colors:appearance-auto'
const radioLook = `${markLook} rounded-full checked:border-[5px] checked:bg-on-accent`
/** A browser's own box is filled in the dark theme, where it reads as half checked. */
export const checkboxLook = `${markLook} rounded-[4px] checked:bg-accent-fill checked:before:mx-auto checked:before:mt-px checked:before:block checked:before:h-2.5 checked:before:w-1.5 checked:before:rotate-45 checked:before:border-on-accent checked:before:border-r-2 checked:before:border-b-2`

/** A radio button or a checkbox as a card. */
export function Choice({ title, hint, badge, art, children, nested, type = 'radio', ...input }: Props) {
  const id = useId()
  const frame = input.checked ? 'border-accent ring-3 ring-accent-wash' : 'border-line-strong'
  return (
    <div
      className={cx(
        !nested && ['min-w-0 rounded-[10px] border transition', frame].join(' '),
        !nested && (input.disabled ? 'bg-sunken' : 'bg-raised shadow-card'),
      )}
    >
      <label
        className={cx(
          'flex gap-2.5',
          nested ? 'py-1.5' : 'px-3 py-2.5',
          !input.disabled && 'cursor-pointer',
          Boolean(art) && 'items-center',
        )}
      >
        <input
          type={type}
          aria-labelledby={`${id}-title`}
          aria-describedby={`${id}-hint`}
          className={cx('my-0.5 size-4', type === 'radio' ? radioLook : checkboxLook)}
          {...input}
        />
        {art && <span className={cx(input.disabled && 'opacity-50 grayscale')}>{art}</span>}
        <span className="min-w-0 flex-1">
          <span
            id={`${id}-title`}
            className={cx('flex flex-wrap items-center gap-x-2 font-medium text-sm', input.disabled && 'text-faint')}
          >
            <span className="wrap-anywhere">{title}</span> {badge}
          </span>
          <span id={`${id}-hint`} className="wrap-anywhere block text-faint text-xs">
            {hint}
          </span>
        </span>
      </label>
      {children && <div className={cx('pb-2.5', nested ? 'pl-6.5' : 'pr-3 pl-9.5')}>{children}</div>}
    </div>
  )
}
