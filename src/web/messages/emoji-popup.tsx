import { Popover } from '@base-ui/react/popover'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { emojiOf, namedEmoji } from '../../protocol/emoji.ts'
import { verbatim } from '../ui/field.tsx'
import { folded } from '../ui/match.ts'
import type { Opening } from '../ui/menu.tsx'
import { popupLook } from '../ui/popup.ts'

export function EmojiPopup({ anchor, onClose, onPick }: Opening & { onPick(emoji: string): void }) {
  const { t } = useTranslation()
  const [typed, type] = useState('')
  const exact = emojiOf(typed)
  const named = Object.entries(namedEmoji).filter(([name]) => name.includes(folded(typed).replaceAll(':', '')))
  const shown = exact ? [exact] : named.map(([, emoji]) => emoji)
  function pick(emoji: string) {
    onClose()
    onPick(emoji)
  }
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Portal>
        <Popover.Positioner anchor={anchor} sideOffset={6} collisionPadding={4} className="z-40">
          <Popover.Popup aria-label={t('reaction.add')} finalFocus={false} className={popupLook}>
            <div className="grid min-h-9 w-63 grid-cols-7 pointer-coarse:w-77 max-[22rem]:pointer-coarse:w-70">
              {shown.map((emoji) => (
                <button
                  key={emoji}
                  type="button"
                  className="h-9 rounded-md font-emoji text-xl -outline-offset-2 pointer-coarse:h-11 hover:bg-press"
                  onClick={() => pick(emoji)}
                >
                  {emoji}
                </button>
              ))}
              {shown.length === 0 && <p className="col-span-full p-2 text-faint text-sm">{t('reaction.none')}</p>}
            </div>
            <input
              {...verbatim}
              aria-label={t('reaction.other')}
              placeholder={t('reaction.other')}
              value={typed}
              className="mt-1 h-8 w-full rounded-md border bg-sunken px-2 text-sm -outline-offset-1 placeholder:text-faint pointer-coarse:h-11 pointer-coarse:text-base"
              onChange={({ target }) => type(target.value)}
              onKeyDown={(event) => {
                if (event.key !== 'Enter' || !typed || !shown[0]) return
                // The key would go on to press the button that gets the focus back.
                event.preventDefault()
                pick(shown[0])
              }}
            />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  )
}
