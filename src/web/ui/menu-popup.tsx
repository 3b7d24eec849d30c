import { Menu } from '@base-ui/react/menu'
import { Check } from 'lucide-react'
import type { MenuContent, MenuItem, Opening } from './menu.tsx'
import { popupLook } from './popup.ts'

const itemLook =
  'flex cursor-pointer gap-2.5 rounded-md px-2 py-1.5 text-sm outline-none data-highlighted:bg-press pointer-coarse:py-3'

function Label({ icon: Icon, label, lang, hint, danger }: MenuItem) {
  return (
    <>
      {Icon ? <Icon className={danger ? 'mt-0.5 text-danger' : 'mt-0.5 text-faint'} /> : <span className="w-4" />}
      <span lang={lang} className={danger ? 'text-danger' : undefined}>
        {label}
        {hint && <span className="block text-faint text-xs">{hint}</span>}
      </span>
    </>
  )
}

export function MenuPopup({ anchor, align, items, options = [], onClose }: MenuContent & Opening) {
  return (
    <Menu.Root open onOpenChange={onClose}>
      <Menu.Portal>
        <Menu.Positioner anchor={anchor} sideOffset={6} align={align} className="z-40">
          <Menu.Popup finalFocus={false} className={`${popupLook} max-h-(--available-height) min-w-55 overflow-y-auto`}>
            {items.map((item) => (
              <Menu.Item key={item.label} className={itemLook} onClick={item.onPick}>
                <Label {...item} />
              </Menu.Item>
            ))}
            {[options].flat().map((group, i) => (
              <Menu.RadioGroup
                // Not the label, which changes with the language while the menu has the focus.
                key={i}
                value={group.items.find(({ checked }) => checked)?.label}
                className="-mx-1 mt-1 border-t px-1 pt-1 first:mt-0 first:border-0 first:pt-0"
              >
                <Menu.GroupLabel className="px-2 py-1 font-medium text-faint text-xs">{group.label}</Menu.GroupLabel>
                {group.items.map((item, place) => (
                  <Menu.RadioItem key={place} value={item.label} className={itemLook} onClick={item.onPick}>
                    <Label {...item} />
                    {item.checked && <Check className="ml-auto self-center text-accent" />}
                  </Menu.RadioItem>
                ))}
              </Menu.RadioGroup>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  )
}
