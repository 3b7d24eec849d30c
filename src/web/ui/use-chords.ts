import { useEffect, useEffectEvent } from 'react'
import { isChord } from './keys.tsx'

/** Carries out the action whose chord is pressed. One without a modifier does not count while a text is being typed. */
export function useChords<Name extends string>(
  chords: Record<Name, readonly string[]>,
  actions: Record<Name, (event: KeyboardEvent) => unknown>,
) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element
    const typing = target.matches('input, textarea, select')
    const presses = event.key === 'Enter' && target.matches('a, button, summary')
    const fits = (chord: string) => isChord(event, chord) && (chord.includes('+') || !(typing || presses))
    const name = (Object.keys(chords) as Name[]).find((name) => chords[name].some(fits))
    if (!name || event.defaultPrevented) return
    // An open sheet may hold typed text, which must not be lost.
    const isCovered = document.querySelector('[role=dialog], [role=menu]')
    if (!isCovered || event.ctrlKey || event.metaKey || event.altKey) event.preventDefault()
    if (!isCovered) actions[name](event)
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])
}
