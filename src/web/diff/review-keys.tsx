import { type RefObject, useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { Keys } from '../ui/keys.tsx'

/** Each key by its `KeyboardEvent.key`. With Shift, a move selects. */
const KEYS = {
  down: ['j', 'ArrowDown'],
  up: ['k', 'ArrowUp'],
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  nextChange: ['.'],
  previousChange: [','],
  nextFile: [']'],
  previousFile: ['['],
  open: ['o', 'Enter'],
  comment: ['c'],
  viewed: ['v'],
  split: ['s'],
  since: ['l'],
  filter: ['f'],
}

type Command = keyof typeof KEYS

const HELP = {
  line: ['J', 'K'],
  range: ['Shift+J', 'Shift+K'],
  side: ['←', '→'],
  change: ['.', ','],
  file: [']', '['],
  open: ['O'],
  comment: ['C'],
  viewed: ['V'],
  split: ['S'],
  since: ['L'],
  filter: ['F'],
  send: ['Mod+Enter'],
}

/** Letters and signs work anywhere on the page, or in its `data-pane` if it has one. Other keys need the focus on `element`. */
export function useReviewKeys(
  element: RefObject<HTMLElement | null>,
  actions: Partial<Record<Command, (shift: boolean) => void>>,
) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element
    const isSign = event.key.length === 1
    // Some keyboards need Alt or AltGr for a bracket.
    const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !/^[[\]]$/.test(event.key))
    const top = [...document.querySelectorAll('[role=dialog], [role=menu]')].at(-1)
    if (isChord || !element.current || (top && !top.contains(element.current))) return
    if (
      isSign ? target.matches('textarea, select, input:not([type=checkbox], [type=radio])') : target !== element.current
    )
      return
    if (element.current.closest('[data-pane]')?.contains(target) === false) return
    const key = isSign ? event.key.toLowerCase() : event.key
    const action = Object.entries(actions).find(([name]) => KEYS[name as Command].includes(key))?.[1]
    if (!action) return
    event.preventDefault()
    action(event.shiftKey)
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event)
    addEventListener('keydown', listener, true)
    return () => removeEventListener('keydown', listener, true)
  }, [])
}

export function KeyHelp() {
  const { t } = useTranslation()
  return (
    <dl className="grid grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] gap-x-8 gap-y-1.5 border-b bg-sunken px-4 py-3 text-soft text-xs">
      {Object.entries(HELP).map(([name, chords]) => (
        <div key={name} className="flex items-center justify-between gap-3">
          <dt>{t(`review.key.${name as keyof typeof HELP}`)}</dt>
          <dd className="flex gap-1.5">
            {chords.map((chord) => (
              <Keys key={chord} chord={chord} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  )
}
