import { type Camera, toScreen } from './camera.ts'
import { around, clamp, contains, overlaps, type Point, type Rect, type Size } from './geometry.ts'

/** The attributes that tie an element to a point of the world. A sign hangs from it, or else `stands` on it. */
export const pinAt = ({ x, y }: Point, stands = false) => ({ 'data-pin': `${x} ${y} ${Number(stands)}` })

/** World units from the feet of the first in line to the top of the desk's awning, and to the top of its own head. */
export const BUBBLE_LIFT = 128
const HEAD = 66
const EDGE = 8

export interface Pin extends Point, Size {
  element: HTMLElement
  stands: boolean
}

export const readPins = (root: HTMLElement): Pin[] =>
  [...root.querySelectorAll<HTMLElement>('[data-pin]')].map((element) => {
    const [x = 0, y = 0, stands] = element.dataset.pin?.split(' ').map(Number) ?? []
    return { element, x, y, stands: stands === 1, w: element.offsetWidth, h: element.offsetHeight }
  })

export const isBubble = ({ element }: Pin) => 'bubble' in element.dataset

function moveTo({ style }: HTMLElement, { x, y }: Point, shown: boolean, scale = 1) {
  style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`
  style.visibility = shown ? 'visible' : 'hidden'
}

/** Moves the elements into place, hides any that an earlier one would cover, and gives the room that they take. */
export function placePins(pins: Pin[], camera: Camera, view: Size): Rect[] {
  const taken: Rect[] = []
  const screen = { x: 0, y: 0, ...view }
  for (const pin of pins) {
    const at = toScreen(camera, view, pin)
    const bubble = isBubble(pin)
    const scale = bubble ? 1 : clamp(0.58 + camera.zoom * 0.48, 0.74, 1.5)
    const rect = {
      x: at.x - (pin.w * scale) / 2,
      y: at.y - (pin.stands ? pin.h * scale : 0),
      w: pin.w * scale,
      h: pin.h * scale,
    }
    const inView = bubble ? contains(around(screen, 20, 120), at) : overlaps(rect, screen)
    if (bubble) {
      const head = at.y - Math.max(HEAD * camera.zoom, 20)
      // Over the middle of the square it covers the least of the plots.
      rect.x = clamp(rect.x - pin.x * camera.zoom, EDGE, view.w - EDGE - pin.w)
      rect.y = Math.min(head - 12, Math.max(at.y - BUBBLE_LIFT * camera.zoom, pin.h + EDGE, head - 70)) - pin.h
      pin.element.style.setProperty('--tail-x', `${clamp(at.x - rect.x, 24, pin.w - 24)}px`)
      pin.element.style.setProperty('--tail', `${head - rect.y - pin.h}px`)
      if (inView) taken.push({ x: at.x - 10, y: rect.y + pin.h, w: 24, h: head - rect.y - pin.h })
    }
    const shown = inView && (bubble || !taken.some((other) => overlaps(other, rect)))
    moveTo(pin.element, rect, shown, scale)
    if (shown) taken.push(rect)
  }
  return taken
}

/** Beside what it describes, on the side that has room. */
export function placeCard(card: HTMLElement, body: Rect | undefined, view: Size) {
  if (!body) return moveTo(card, { x: 0, y: 0 }, false)
  const [w, h] = [card.offsetWidth, card.offsetHeight]
  const right = body.x + body.w + 12
  const x = right + w + EDGE <= view.w ? right : Math.max(EDGE, body.x - 12 - w)
  moveTo(card, { x, y: clamp(body.y + body.h / 2 - h, EDGE, view.h - h - EDGE) }, true)
}
