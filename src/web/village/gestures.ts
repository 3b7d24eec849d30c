import { between, distance, type Point } from './geometry.ts'

export interface Gestures {
  pan(by: Point): void
  zoom(factor: number, at?: Point): void
  fit(): void
  hover(at: Point | null): void
  tap(at: Point): void
}

/** How far a press may slip and still be a click, in CSS pixels. */
const SLIP = 6
const STRIDE = 90

/** Turns mouse, touch, wheel and keys on the canvas into gestures, until `signal` aborts. */
export function listen(canvas: HTMLCanvasElement, to: Gestures, signal: AbortSignal) {
  const pressed = new Map<number, Point>()
  let dragged = false
  const on = <Type extends keyof HTMLElementEventMap>(type: Type, handle: (event: HTMLElementEventMap[Type]) => void) =>
    canvas.addEventListener(type, handle, { signal, passive: false })
  const pointOf = ({ offsetX, offsetY }: MouseEvent) => ({ x: offsetX, y: offsetY })

  on('pointerdown', (event) => {
    if (event.button !== 0) return
    canvas.setPointerCapture(event.pointerId)
    pressed.set(event.pointerId, pointOf(event))
    dragged = pressed.size > 1
  })
  on('pointermove', (event) => {
    const [from, at] = [pressed.get(event.pointerId), pointOf(event)]
    if (!from) return to.hover(at)
    if (!dragged && distance(from, at) < SLIP) return
    dragged = true
    const other = [...pressed.values()].find((point) => point !== from)
    pressed.set(event.pointerId, at)
    to.hover(null)
    to.pan({ x: (at.x - from.x) / pressed.size, y: (at.y - from.y) / pressed.size })
    if (other) to.zoom((distance(at, other) || 1) / (distance(from, other) || 1), between(at, other, 0.5))
  })
  on('pointerup', (event) => pressed.delete(event.pointerId) && !dragged && to.tap(pointOf(event)))
  on('pointercancel', (event) => pressed.delete(event.pointerId))
  on('pointerleave', () => to.hover(null))
  on('wheel', (event) => {
    event.preventDefault()
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 16 : 1) * (event.ctrlKey ? 5 : 1)
    to.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 400), pointOf(event))
  })

  const keys: Record<string, () => void> = {
    ArrowLeft: () => to.pan({ x: STRIDE, y: 0 }),
    ArrowRight: () => to.pan({ x: -STRIDE, y: 0 }),
    ArrowUp: () => to.pan({ x: 0, y: STRIDE }),
    ArrowDown: () => to.pan({ x: 0, y: -STRIDE }),
    '+': () => to.zoom(Math.SQRT2),
    '=': () => to.zoom(Math.SQRT2),
    '-': () => to.zoom(Math.SQRT1_2),
    0: to.fit,
  }
  on('keydown', (event) => {
    const act = keys[event.key]
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    act()
  })
}
