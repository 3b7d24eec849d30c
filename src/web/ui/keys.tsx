import { useTranslation } from 'react-i18next'

const APPLE = /Mac|iPhone|iPad/.test(navigator.platform)

const SIGNS: Record<string, string> = {
  ...(APPLE ? { Mod: '⌘', Alt: '⌥', Shift: '⇧' } : { Mod: 'Ctrl' }),
  ArrowUp: '↑',
  ArrowDown: '↓',
}

/** Whether a key press is this chord, such as `Mod+Shift+F`. `Mod` is Command on Apple's keyboards, else Control. */
export function isChord(event: KeyboardEvent, chord: string) {
  const parts = chord.split('+')
  const key = parts.at(-1) ?? ''
  // Which signs and digits need Shift depends on the keyboard's layout.
  const shiftFits = /^[\W\d]$/.test(key) || event.shiftKey === parts.includes('Shift')
  const [mod, other] = APPLE ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey]
  const modifiersFit = mod === parts.includes('Mod') && event.altKey === parts.includes('Alt') && !other
  return modifiersFit && shiftFits && event.key.toLowerCase() === key.toLowerCase()
}

export function Keys({ chord }: { chord: string }) {
  const { t } = useTranslation()
  const names: Record<string, string> = t('keys', { returnObjects: true })
  return (
    <span className="flex shrink-0 gap-0.5">
      {chord.split('+').map((key) => (
        <kbd
          key={key}
          className="min-w-4.5 rounded bg-press px-1 py-px text-center font-medium font-sans text-2xs text-soft"
        >
          {SIGNS[key] ?? names[key] ?? key}
        </kbd>
      ))}
    </span>
  )
}
