import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, cloneElement, type ReactElement, useState } from 'react'
import { lazily } from './boundary.tsx'

const MenuPopup = lazily(async () => (await import('./menu-popup.tsx')).MenuPopup)

export interface MenuItem {
  icon: LucideIcon
  label: string
  hint?: string
  danger?: boolean
  onPick(): void
}

export interface MenuContent {
  align: 'start' | 'end'
  items: MenuItem[]
  /** A set below the items, of which one is checked. */
  options?: { label: string; items: (MenuItem & { checked: boolean })[] }
}

/** The popup's large script loads when a menu is first opened. */
export function Menu({ trigger, ...content }: MenuContent & { trigger: ReactElement<ComponentProps<'button'>> }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null)
  return (
    <>
      {cloneElement(trigger, {
        'aria-haspopup': 'menu',
        'aria-expanded': anchor !== null,
        onClick: ({ currentTarget }) => setAnchor(currentTarget),
      })}
      {anchor && (
        <MenuPopup
          {...content}
          anchor={anchor}
          onClose={() => {
            // Before any sheet that the picked item opens, which returns the focus to where it was.
            anchor.focus()
            setAnchor(null)
          }}
        />
      )}
    </>
  )
}
