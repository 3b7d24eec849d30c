import type { ReactNode } from 'react'
import { popupLook } from '../ui/popup.ts'

export interface Suggestion {
  /** What it puts in the text, such as `@claude` or `/deploy`. */
  word: string
  note: string
  art?: ReactNode
}

interface Props {
  id: string
  label: string
  items: Suggestion[]
  active: Suggestion
  onPick(item: Suggestion): void
}

/** The composer keeps the focus and steers this list. */
export function Suggestions({ id, label, items, active, onPick }: Props) {
  return (
    <div
      id={id}
      role="listbox"
      aria-label={label}
      className={`${popupLook} absolute bottom-full left-0 z-20 mb-2 max-w-full ${active.art ? 'w-72' : 'w-120'}`}
    >
      {items.map((item, place) => (
        <button
          key={item.word}
          id={`${id}-${place}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={item === active}
          className="flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-sm hover:bg-hover aria-selected:bg-press"
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(item)}
        >
          {item.art}
          <span className="max-w-2/3 shrink-0 truncate font-medium">{item.word}</span>
          <span className="ml-auto truncate text-faint text-xs">{item.note}</span>
        </button>
      ))}
    </div>
  )
}
