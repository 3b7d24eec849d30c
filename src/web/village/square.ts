import { along, around, lengthOf, type Point, type Rect, range } from './geometry.ts'

/** The square lies around the world's origin. */
export interface Square extends Rect {
  /** The foot of the desk. */
  desk: Point
  /** What the line follows, from its head. */
  rope: Point[]
}

/** How many stand in line with room for their labels, and how many the smallest square holds. */
const ROOMY = 7
const FULL = 18

export function planSquare(waiting: number): Square {
  const scale = Math.SQRT2 ** Math.ceil(Math.log2(Math.max(1, waiting / FULL)))
  const [rx, ry] = [200 * scale, 128 * scale]
  const roomy = waiting <= ROOMY
  const rows = roomy ? 2 : Math.round(3.2 * scale)
  const head = { x: -22, y: 106 - ry }
  const rope = range(rows).flatMap((row) => {
    const y = head.y + (row * (ry * 2 - (roomy ? 166 : 134))) / (rows - 1)
    const reach = (rx - 38) * (row % 2 ? -1 : 1) * (1 - (0.16 * row) / (rows - 1))
    return [row ? { x: -reach, y } : head, { x: reach, y }]
  })
  return { ...around({ x: 0, y: 0 }, rx, ry), desk: { x: -112, y: head.y - 10 }, rope }
}

/** Where each of those who wait stands, the first at the desk. A longer line stands closer. */
export const lineSpots = ({ rope }: Square, waiting: number): Point[] =>
  along(rope, Math.min(waiting <= ROOMY ? 92 : 64, lengthOf(rope) / Math.max(1, waiting - 0.9))).slice(0, waiting)
