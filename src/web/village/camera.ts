import { between, clamp, distance, type Point, type Rect, type Size } from './geometry.ts'

/** The world's point at the middle of the view, and CSS pixels per world unit. */
export interface Camera extends Point {
  zoom: number
}

const CLOSEST = 3
const CLOSEST_FIT = 1.3
const MARGIN = 14

export const toScreen = (camera: Camera, view: Size, { x, y }: Point): Point => ({
  x: (x - camera.x) * camera.zoom + view.w / 2,
  y: (y - camera.y) * camera.zoom + view.h / 2,
})

export const toWorld = (camera: Camera, view: Size, { x, y }: Point): Point => ({
  x: (x - view.w / 2) / camera.zoom + camera.x,
  y: (y - view.h / 2) / camera.zoom + camera.y,
})

/** Shows all of `bounds`, with `headroom.pixels` of the view above the world's height `headroom.y`. */
export function fit(bounds: Rect, view: Size, headroom = { y: bounds.y, pixels: 0 }): Camera {
  const [w, h] = [Math.max(40, view.w - 2 * MARGIN), Math.max(40, view.h - 2 * MARGIN)]
  const pixels = Math.min(headroom.pixels, h * 0.7)
  const below = bounds.y + bounds.h - headroom.y
  const zoom = Math.min(CLOSEST_FIT, w / bounds.w, h / bounds.h, (h - pixels) / below)
  const top = Math.min(bounds.y, headroom.y - pixels / zoom)
  return { x: bounds.x + bounds.w / 2, y: (top + bounds.y + bounds.h) / 2, zoom }
}

export const pan = (camera: Camera, by: Point): Camera => ({
  x: camera.x - by.x / camera.zoom,
  y: camera.y - by.y / camera.zoom,
  zoom: camera.zoom,
})

/** Keeps what is under the view's point `at` under it. */
export function zoomAt(camera: Camera, view: Size, at: Point, factor: number, fitted: Camera): Camera {
  const zoom = clamp(camera.zoom * factor, fitted.zoom * 0.7, CLOSEST)
  return { ...between(toWorld(camera, view, at), camera, camera.zoom / zoom), zoom }
}

/** The village cannot be lost from sight. */
export const keepNear = (camera: Camera, { x, y, w, h }: Rect): Camera => ({
  x: clamp(camera.x, x - 200, x + w + 200),
  y: clamp(camera.y, y - 400, y + h + 200),
  zoom: camera.zoom,
})

/** Eases towards `goal`, and gives `goal` itself on arrival. */
export function glide(camera: Camera, goal: Camera, seconds: number): Camera {
  if (distance(camera, goal) * goal.zoom < 1 && Math.abs(camera.zoom / goal.zoom - 1) < 0.004) return goal
  const part = 1 - Math.exp(-seconds * 11)
  return { ...between(camera, goal, part), zoom: camera.zoom * (goal.zoom / camera.zoom) ** part }
}
