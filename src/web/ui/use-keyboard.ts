import { useEffect, useState } from 'react'

/** A keyboard takes more of the height than this, and a browser's own bars take less. */
const KEYBOARD_PX = 150

/** Whether an on-screen keyboard is up. Focus alone does not tell, as a field keeps it when the keyboard is put away. */
export function useKeyboard(): boolean {
  const [up, setUp] = useState(false)
  useEffect(() => {
    const viewport = visualViewport
    if (!viewport) return
    const tallest = new Map<number, number>()
    function measure({ height, scale }: VisualViewport) {
      const { clientWidth } = document.documentElement
      const full = Math.max(tallest.get(clientWidth) ?? 0, height * scale)
      tallest.set(clientWidth, full)
      const typing = document.activeElement?.matches('input, textarea') && matchMedia('(pointer: coarse)').matches
      setUp(Boolean(typing) && full - height * scale > KEYBOARD_PX)
    }
    const onResize = () => measure(viewport)
    onResize()
    viewport.addEventListener('resize', onResize)
    return () => viewport.removeEventListener('resize', onResize)
  }, [])
  return up
}
