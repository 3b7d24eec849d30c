import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useState } from 'react'
import { lazily } from './boundary.tsx'

const MenuPopup = lazily(async () => (await import('./menu-popup.tsx')).MenuPopup)

export interface MenuItem {
  icon?: LucideIcon
  label: string
  /** The label's language, if it is not the page's. */
  lang?: string
  hint?: string
  danger?: boolean
  onPick(): void
}

/** A set of which one is checked. */
interface Options {
  label: string
  items: (MenuItem & { checked: boolean })[]
}

export interface MenuContent {
  align: 'start' | 'end'
  items: MenuItem[]
  options?: Options | Options[]
}

export interface Opening {
  anchor: Element
  onClose(): void
}

type Trigger = ReactElement<ComponentProps<'button'>>

export function MenuButton({ trigger, popup }: { trigger: Trigger; popup(opening: Opening): ReactNode }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null)
  function onClose() {
    // Before any sheet that the picked item opens, which returns the focus to where it was.
    anchor?.focus()
    setAnchor(null)
  }
  return (
    <>
      {cloneElement(trigger, {
        'aria-haspopup': trigger.props['aria-haspopup'] ?? 'menu',
        'aria-expanded': anchor !== null,
        onClick: ({ currentTarget }) => setAnchor(currentTarget),
      })}
      {anchor && popup({ anchor, onClose })}
    </>
  )
}

/** The popup's large script loads when a menu is first opened. */
export function Menu({ trigger, ...content }: MenuContent & { trigger: Trigger }) {
  return <MenuButton trigger={trigger} popup={(opening) => <MenuPopup {...content} {...opening} />} />
}
