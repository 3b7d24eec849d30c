import { Dialog } from '@base-ui/react/dialog'
import { Search } from 'lucide-react'
import { useEffect, useId, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import { verbatim } from '../ui/field.tsx'
import { Keys } from '../ui/keys.tsx'
import { useBack } from '../ui/use-back.ts'
import { type Command, useCommands } from './sources.tsx'

export function Palette({ onClose }: { onClose(): void }) {
  const { t } = useTranslation()
  const id = useId()
  useBack(onClose)
  const [opener] = useState(document.activeElement as HTMLElement | null)
  const [text, setText] = useState('')
  const [step, setStep] = useState(0)
  const groups = useCommands(text)
  const all = groups.flatMap(({ commands }) => commands)
  const active = all.at(step % all.length)
  const idOf = (command: Command) => `${id}-${all.indexOf(command)}`
  const activeId = active && idOf(active)
  useEffect(() => {
    document.getElementById(activeId ?? '')?.scrollIntoView({ block: 'nearest' })
  }, [activeId])

  /** The focus goes back first, so that what the command opens can take it. */
  function leave(command?: Command) {
    flushSync(onClose)
    opener?.focus()
    command?.run()
  }

  return (
    <Dialog.Root open onOpenChange={() => leave()}>
      <Dialog.Portal>
        <Dialog.Backdrop forceRender className="fixed inset-0 animate-fade bg-scrim" />
        <Dialog.Popup
          aria-label={t('palette.label')}
          finalFocus={false}
          className="fixed inset-x-3 top-3 mx-auto flex max-h-[min(32rem,100dvh-1.5rem)] max-w-150 animate-rise flex-col overflow-hidden rounded-xl border bg-surface shadow-float outline-none sm:top-[14dvh] sm:max-h-[min(32rem,80dvh)]"
        >
          <div className="flex h-13 shrink-0 items-center gap-2.5 border-b px-4">
            <Search className="text-faint" />
            <input
              {...verbatim}
              // biome-ignore lint/a11y/noAutofocus: the dialog's own focus comes a frame later, and would lose fast typing.
              autoFocus
              role="combobox"
              aria-expanded
              aria-controls={id}
              aria-activedescendant={activeId}
              aria-label={t('palette.placeholder')}
              placeholder={t('palette.placeholder')}
              className="h-full min-w-0 flex-1 outline-none"
              value={text}
              onChange={({ target }) => {
                setText(target.value)
                setStep(0)
              }}
              onKeyDown={(event) => {
                if (!['ArrowDown', 'ArrowUp', 'Enter'].includes(event.key)) return
                event.preventDefault()
                if (event.key === 'Enter') leave(active)
                else setStep(step + (event.key === 'ArrowDown' ? 1 : -1))
              }}
            />
            <span className="pointer-coarse:hidden">
              <Keys chord="Escape" />
            </span>
          </div>
          <div
            id={id}
            role="listbox"
            aria-label={t('palette.label')}
            tabIndex={-1}
            className="scroll-pt-9 scroll-pb-1.5 overflow-y-auto p-1.5"
          >
            {groups.map(({ title, commands }) => (
              <fieldset key={title} className="min-w-0">
                <legend className="px-2.5 pt-2 pb-1 font-medium text-faint text-xs">{title}</legend>
                {commands.map((command) => (
                  <button
                    key={command.id}
                    id={idOf(command)}
                    type="button"
                    role="option"
                    tabIndex={-1}
                    aria-selected={command === active}
                    className="flex h-9 w-full items-center gap-2.5 rounded-lg px-2.5 text-left text-sm pointer-coarse:h-11 aria-selected:bg-press"
                    onPointerMove={() => setStep(all.indexOf(command))}
                    onClick={() => leave(command)}
                  >
                    <span className="grid w-4.5 shrink-0 place-items-center text-faint">{command.icon}</span>
                    <span className="truncate font-medium">{command.label}</span>
                    <span className="min-w-0 flex-1 truncate text-faint">{command.hint}</span>
                    {command.chord && (
                      <span className="pointer-coarse:hidden">
                        <Keys chord={command.chord} />
                      </span>
                    )}
                  </button>
                ))}
              </fieldset>
            ))}
          </div>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
