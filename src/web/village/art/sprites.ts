import type { Rect } from '../geometry.ts'
import { type Pen, penOn } from './pen.ts'

/** About 100 MB. Past that it starts again, and keeps only what is still being drawn. */
const MOST_PIXELS = 24e6

/** Small drawings, each made once at `scale` device pixels per unit. */
export function createSprites(scale: number) {
  const made = new Map<string, HTMLCanvasElement>()
  let pixels = 0
  /** Puts the drawing's origin at a device pixel. `frame` is the room that it needs around its origin. */
  return function stamp(
    on: Pen,
    x: number,
    y: number,
    key: string,
    frame: Rect,
    draw: (pen: Pen) => void,
    stretch = 1,
  ) {
    const [left, top] = [Math.floor(frame.x * scale), Math.floor(frame.y * scale)]
    let sprite = made.get(key)
    if (!sprite) {
      if (pixels > MOST_PIXELS) {
        made.clear()
        pixels = 0
      }
      sprite = document.createElement('canvas')
      const pen = penOn(sprite, frame.w * scale + 1, frame.h * scale + 1)
      pen.at(-left, -top, () => draw(pen), scale)
      made.set(key, sprite)
      pixels += sprite.width * sprite.height
    }
    const [atX, atY] = [Math.round(x + left * stretch), Math.round(y + top * stretch)]
    on.context.drawImage(sprite, atX, atY, sprite.width * stretch, sprite.height * stretch)
  }
}

export type Stamp = ReturnType<typeof createSprites>
