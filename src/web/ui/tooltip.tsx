import { type FocusEvent, type PointerEvent, useEffect, useState } from 'react'

const DELAY_MS = 450

/** Shows a control's label beside it. Spread `handlers` on the control and render `popup` next to it. */
export function useTooltip(text: string) {
  const [anchor, setAnchor] = useState<Element | null>(null)
  const [popup, setPopup] = useState<typeof import('./tooltip-popup.tsx')>()
  useEffect(() => {
    if (!anchor) return
    const timer = setTimeout(() => import('./tooltip-popup.tsx').then(setPopup, () => {}), DELAY_MS)
    return () => {
      clearTimeout(timer)
      setPopup(undefined)
    }
  }, [anchor])
  const hide = () => setAnchor(null)
  return {
    popup: anchor && popup && <popup.TooltipPopup anchor={anchor} text={text} />,
    handlers: {
      onPointerEnter: ({ currentTarget, pointerType }: PointerEvent) =>
        pointerType === 'mouse' && setAnchor(currentTarget),
      onFocus: ({ currentTarget }: FocusEvent) => currentTarget.matches(':focus-visible') && setAnchor(currentTarget),
      onPointerLeave: hide,
      onPointerDown: hide,
      onKeyDown: hide,
      onBlur: hide,
    },
  }
}
