import { type Camera, fit, toScreen } from './camera.ts'
import { around, clamp, contains, overlaps, type Point, type Rect, type Size } from './geometry.ts'
import type { Layout } from './layout.ts'

/** The attributes that tie an element to a point of the world. A sign hangs from it, or else `stands` on it. */
export const pinAt = ({ x, y }: Point, stands = false) => ({ 'data-pin': `${x} ${y} ${Number(stands)}` })

/** World units from the feet of the first in line to the top of the desk's awning, and to the top of its own head. */
export const BUBBLE_LIFT = 128
const HEAD = 66
const EDGE = 8
const SHORTEST_TAIL = 12
/** How far a plot's roof and banner rise above its fence, in world units. */
const ROOFTOPS = 100
/** A view lower than this, such as a phone's on its side, has no room for a question above the desk. */
const LOW_VIEW = 440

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

export const tallestBubble = ({ h }: Size) => (h < LOW_VIEW ? h - 2 * EDGE : Math.floor(h / 2))

/** Such a bubble stands at the side of the view, with no tail. */
const isDocked = (bubble: Size, view: Size) => bubble.h > view.h / 2

/** How high the bubble's lower edge is in the world: above the desk, and above the plots that it would cover. */
function footOf(bubble: Pin, zoom: number, { plots }: Layout) {
  const reach = (bubble.w / 2 - EDGE) / zoom
  const covered = plots.filter(({ x, y, w }) => y < bubble.y && x < reach && x + w > -reach)
  return Math.min(bubble.y - BUBBLE_LIFT, ...covered.map(({ y }) => y - ROOFTOPS))
}

/** The camera that shows the whole village, and leaves the bubble a place where it covers nobody. */
export function fitAround(bubble: Pin | undefined, view: Size, layout: Layout): Camera {
  if (!bubble) return fit(layout.bounds, view)
  if (isDocked(bubble, view)) {
    const camera = fit(layout.bounds, { ...view, w: view.w - bubble.w - EDGE })
    return { ...camera, x: camera.x - (bubble.w + EDGE) / 2 / camera.zoom }
  }
  // Making room zooms out, which can bring more plots under the bubble.
  for (let y = bubble.y - BUBBLE_LIFT; ; ) {
    const camera = fit(layout.bounds, view, { y, pixels: bubble.h + SHORTEST_TAIL + EDGE })
    const foot = footOf(bubble, camera.zoom, layout)
    if (foot >= y) return camera
    y = foot
  }
}

function moveTo({ style }: HTMLElement, { x, y }: Point, shown: boolean, scale = 1) {
  style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`
  style.visibility = shown ? 'visible' : 'hidden'
}

/** Gives the room that the bubble and its tail take. */
function placeBubble(bubble: Pin, camera: Camera, view: Size, layout: Layout): Rect[] {
  const { element, w, h } = bubble
  const docked = isDocked(bubble, view)
  const at = toScreen(camera, view, bubble)
  const head = at.y - Math.max(HEAD * camera.zoom, 20)
  // Over the middle of the square it covers the least of the plots.
  const foot = toScreen(camera, view, { x: 0, y: footOf(bubble, camera.zoom, layout) })
  const x = docked ? EDGE : clamp(foot.x - w / 2, EDGE, view.w - EDGE - w)
  const y = docked ? EDGE : Math.min(head - SHORTEST_TAIL, Math.max(foot.y, h + EDGE)) - h
  const tail = { x: at.x - 10, y: y + h, w: 24, h: docked ? 0 : head - y - h }
  element.style.setProperty('--tail-x', `${clamp(at.x - x, 24, w - 24)}px`)
  element.style.setProperty('--tail', `${tail.h}px`)
  const shown = docked || contains(around({ x: 0, y: 0, ...view }, 20, 120), at)
  moveTo(element, { x, y }, shown)
  return shown ? [tail, { x, y, w, h }] : []
}

/** Moves the elements into place, hides any that an earlier one would cover, and gives the room that they take. */
export function placePins(pins: Pin[], camera: Camera, view: Size, layout: Layout): Rect[] {
  const taken = pins.filter(isBubble).flatMap((bubble) => placeBubble(bubble, camera, view, layout))
  const scale = clamp(0.58 + camera.zoom * 0.48, 0.74, 1.5)
  for (const pin of pins.filter((pin) => !isBubble(pin))) {
    const [at, w, h] = [toScreen(camera, view, pin), pin.w * scale, pin.h * scale]
    const rect = { x: at.x - w / 2, y: at.y - (pin.stands ? h : 0), w, h }
    const shown = overlaps(rect, { x: 0, y: 0, ...view }) && !taken.some((other) => overlaps(other, rect))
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
