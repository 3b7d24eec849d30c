export interface Point {
  x: number
  y: number
}

export interface Size {
  w: number
  h: number
}

export interface Rect extends Point, Size {}

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value))

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y)

export const between = (a: Point, b: Point, part: number): Point => ({
  x: a.x + (b.x - a.x) * part,
  y: a.y + (b.y - a.y) * part,
})

export const overlaps = (a: Rect, b: Rect) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h

export const contains = (rect: Rect, { x, y }: Point) =>
  x >= rect.x && x <= rect.x + rect.w && y >= rect.y && y <= rect.y + rect.h

/** A rectangle, or a point, grown on every side. */
export const around = ({ x, y, w = 0, h = 0 }: Point & Partial<Size>, byX: number, byY = byX): Rect => ({
  x: x - byX,
  y: y - byY,
  w: w + 2 * byX,
  h: h + 2 * byY,
})

export function union(rects: Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect.x))
  const y = Math.min(...rects.map((rect) => rect.y))
  const right = Math.max(...rects.map((rect) => rect.x + rect.w))
  return { x, y, w: right - x, h: Math.max(...rects.map((rect) => rect.y + rect.h)) - y }
}

const legs = (line: Point[]) => line.slice(1).map((to, i) => [line[i] ?? to, to] as const)

export const lengthOf = (line: Point[]) => legs(line).reduce((sum, [from, to]) => sum + distance(from, to), 0)

/** Rounds a line's corners and keeps its ends. Lines that start alike still do afterwards. */
export function smooth(line: Point[], times = 2): Point[] {
  if (times === 0) return line
  const cuts = legs(line).flatMap(([from, to]) => [between(from, to, 0.25), between(from, to, 0.75)])
  return smooth([...line.slice(0, 1), ...cuts.slice(1, -1), ...line.slice(-1)], times - 1)
}

/** Points at every `step` along a line, from its start. */
export function along(line: Point[], step: number): Point[] {
  const points: Point[] = []
  let next = 0
  for (const [from, to] of legs(line)) {
    const length = distance(from, to)
    for (; next < length; next += step) points.push(between(from, to, next / length))
    next -= length
  }
  return points
}

export const range = (count: number) => Array.from({ length: count }, (_, i) => i)
