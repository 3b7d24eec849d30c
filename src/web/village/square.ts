import { around, type Point, type Rect, range } from './geometry.ts'

/** The square lies around the world's origin. */
export interface Square extends Rect {
  /** The foot of the desk. */
  desk: Point
}

/** How many the smallest square holds: in line, and living around it. */
const FULL = 18
const LIVING = 40

/** The square doubles its area in steps, so that it seldom pushes the plots outwards. */
export function planSquare(waiting: number, living: number): Square {
  const steps = Math.max(0, Math.log2(waiting / FULL), Math.log2(living / LIVING) / 1.5)
  const scale = Math.SQRT2 ** Math.ceil(steps)
  const [rx, ry] = [200 * scale, 128 * scale]
  return { ...around({ x: 0, y: 0 }, rx, ry), desk: { x: -112, y: 96 - ry } }
}

/** Where each of those who wait stands: from the desk, to and fro across the square. A longer line stands closer. */
export function lineSpots(square: Square, waiting: number, gap = 92, rows = 2): Point[] {
  const head = { x: square.desk.x + 90, y: square.desk.y + 10 }
  const depth = square.h - 142
  const spots = range(rows).flatMap((row) => {
    const down = row * Math.min(165, depth / (rows - 1))
    const reach = (square.w / 2 - 38) * (1 - (0.2 * down) / depth)
    const [from, way] = row === 0 ? [head.x, 1] : row % 2 ? [reach, -1] : [-reach, 1]
    return range(Math.floor((reach - from * way) / gap) + 1).map((i) => ({ x: from + way * i * gap, y: head.y + down }))
  })
  if (spots.length >= waiting) return spots.slice(0, waiting)
  return depth / rows >= gap ? lineSpots(square, waiting, gap, rows + 1) : lineSpots(square, waiting, gap * 0.92, rows)
}
