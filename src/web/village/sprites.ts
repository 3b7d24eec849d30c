import { type Pen, penOn } from './art/pen.ts'
import type { Rect } from './geometry.ts'

const MOST = 3000

/** Small drawings, each made once at `scale` device pixels per unit. */
export function createSprites(scale: number) {
  const made = new Map<string, HTMLCanvasElement>()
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
      if (made.size >= MOST) made.clear()
      sprite = document.createElement('canvas')
      const pen = penOn(sprite, frame.w * scale + 1, frame.h * scale + 1)
      pen.at(-left, -top, () => draw(pen), scale)
      made.set(key, sprite)
    }
    const [atX, atY] = [Math.round(x + left * stretch), Math.round(y + top * stretch)]
    on.context.drawImage(sprite, atX, atY, sprite.width * stretch, sprite.height * stretch)
  }
}

export type Stamp = ReturnType<typeof createSprites>
