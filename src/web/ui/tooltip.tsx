import { type FocusEvent, type PointerEvent, useCallback, useState } from 'react'
import { useQuery } from './hooks.ts'

const DELAY_MS = 450

/** Shows a control's label beside it. Spread `handlers` on the control and render `popup` next to it. */
export function useTooltip(text: string) {
  const [anchor, setAnchor] = useState<Element | null>(null)
  const load = useCallback(() => import('./tooltip-popup.tsx'), [])
  const { value } = useQuery(anchor && load, DELAY_MS)
  const hide = () => setAnchor(null)
  return {
    popup: anchor && value && <value.TooltipPopup anchor={anchor} text={text} />,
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
