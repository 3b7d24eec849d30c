import type { Point } from '../geometry.ts'

/** Light comes from the upper left, so every shadow falls to the lower right. */
export const SHADOW = '#24503a2e'
export const INK = '#3b2a26'
export const CREAM = '#fffaf0'
export const AMBER = '#f2b33f'
export const GLOW = '#ffd678'
export const WOOD = '#c8945c'
export const TIMBER = '#8a5c3c'

/** Both colours are #rrggbb. */
export function mix(from: string, to: string, part: number) {
  const channel = (at: number) => {
    const read = (colour: string) => Number.parseInt(colour.slice(at, at + 2), 16)
    return (256 + Math.round(read(from) * (1 - part) + read(to) * part)).toString(16).slice(1)
  }
  return `#${channel(1)}${channel(3)}${channel(5)}`
}

/** Shade is cool and light is warm. */
export const darker = (colour: string, part = 0.18) => mix(colour, '#43305a', part)
export const lighter = (colour: string, part = 0.25) => mix(colour, '#fffbe0', part)

/** SVG path data for a line through points. */
export const through = (points: Point[]) => `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`

/** Drawing in a few words. Shapes are SVG path data. */
function createPen(context: CanvasRenderingContext2D) {
  context.lineCap = context.lineJoin = 'round'
  function paint(colour: string | CanvasGradient, trace: () => void) {
    context.fillStyle = colour
    context.beginPath()
    trace()
    context.fill()
  }
  const pen = {
    context,
    /** `round` grows the shape by half that much, which rounds its corners. */
    fill(shape: string, colour: string, round = 0) {
      context.fillStyle = colour
      context.fill(new Path2D(shape))
      if (round) pen.line(shape, colour, round)
    },
    line(shape: string, colour: string, width: number, dash: number[] = []) {
      context.strokeStyle = colour
      context.lineWidth = width
      context.setLineDash(dash)
      context.stroke(new Path2D(shape))
    },
    oval(x: number, y: number, rx: number, ry: number, colour: string | CanvasGradient, turn = 0) {
      paint(colour, () => context.ellipse(x, y, rx, ry, turn, 0, Math.PI * 2))
    },
    dot: (x: number, y: number, radius: number, colour: string | CanvasGradient) =>
      pen.oval(x, y, radius, radius, colour),
    box(x: number, y: number, w: number, h: number, radius: number | number[], colour: string) {
      paint(colour, () => context.roundRect(x, y, w, h, radius))
    },
    /** A pool of light that fades to nothing. `colour` is #rrggbbaa. */
    glow(x: number, y: number, radius: number, colour: string) {
      const fade = context.createRadialGradient(x, y, radius / 8, x, y, radius)
      fade.addColorStop(0, colour)
      fade.addColorStop(1, `${colour.slice(0, 7)}00`)
      pen.dot(x, y, radius, fade)
    },
    /** A negative `scale` mirrors left and right. */
    at(x: number, y: number, draw: () => void, scale = 1, turn = 0) {
      context.save()
      context.translate(x, y)
      context.scale(scale, Math.abs(scale))
      context.rotate(turn)
      draw()
      context.restore()
    },
    /** Fills a shape, and keeps what `draw` adds inside it. */
    inside(shape: string, colour: string, draw: () => void) {
      pen.fill(shape, colour)
      pen.at(0, 0, () => {
        context.clip(new Path2D(shape))
        draw()
      })
    },
    /** Draws once to the right and once mirrored. */
    pair(draw: (side: number) => void) {
      for (const side of [-1, 1]) pen.at(0, 0, () => draw(side), side)
    },
  }
  return pen
}

export type Pen = ReturnType<typeof createPen>

export function penOn(canvas: HTMLCanvasElement, w: number, h: number, alpha = true) {
  canvas.width = Math.max(1, Math.ceil(w))
  canvas.height = Math.max(1, Math.ceil(h))
  return createPen(canvas.getContext('2d', { alpha }) as CanvasRenderingContext2D)
}
