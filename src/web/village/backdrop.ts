import { GRASS } from './art/grounds.ts'
import { type Pen, penOn } from './art/pen.ts'
import { createScenery } from './art/scenery.ts'
import { around, overlaps, type Point, type Rect } from './geometry.ts'
import type { Scene } from './scene.ts'

/** In device pixels. */
const TILE = 256
const BUDGET_MS = 12
/** For tiles whose stand-ins show a plot where it no longer is. */
const URGENT_MS = 36

interface Layer {
  key: string
  /** Device pixels per world unit. */
  scale: number
  paint: ReturnType<typeof createScenery>
  tiles: Map<string, { col: number; row: number; canvas: HTMLCanvasElement }>
}

/**
 * The scenery, painted in tiles as they come into view, a few in each frame.
 * After a zoom or a change of plan, the old tiles stand in until the new ones are there.
 */
export function createBackdrop() {
  let layer: Layer | undefined
  let old: Layer[] = []
  /** The square and plots of the latest plan, and those that differ from what was last painted whole. */
  let sites = new Map<string, Rect>()
  let changed: Rect[] = []

  return {
    prepare(scene: Scene, dusk: boolean, scale: number) {
      const { square, plots } = scene.layout
      const next = new Map(
        [square, ...plots].map((site) => [
          JSON.stringify(site, ['x', 'y', 'w', 'h', 'lot', 'projectId', 'size']),
          site,
        ]),
      )
      const key = [dusk, scale, ...next.keys()].join()
      if (key === layer?.key) return
      for (const [name, site] of [...sites, ...next]) if (sites.has(name) !== next.has(name)) changed.push(site)
      sites = next
      if (layer?.tiles.size) old = [...old, layer].slice(-3)
      layer = { key, scale, paint: createScenery(scene, dusk, scale), tiles: new Map() }
    },

    /** `origin` is the device pixel of the world's origin. Says whether every tile in view is painted. */
    draw({ context }: Pen, origin: Point, scale: number, dusk: boolean): boolean {
      if (!layer) return false
      const { width, height } = context.canvas
      const { tiles, paint, scale: own } = layer
      const step = (TILE * scale) / own
      const start = performance.now()
      const size = TILE / own
      const wanted = new Set<string>()
      const missing = []
      for (let row = Math.floor(-origin.y / step); origin.y + row * step < height; row++) {
        for (let col = Math.floor(-origin.x / step); origin.x + col * step < width; col++) {
          const [name, area] = [`${col} ${row}`, { x: col * size, y: row * size, w: size, h: size }]
          wanted.add(name)
          if (tiles.has(name)) continue
          const budget = changed.some((site) => overlaps(around(site, 40), area)) ? URGENT_MS : BUDGET_MS
          missing.push({ name, area, col, row, budget })
        }
      }
      for (const { name, area, col, row, budget } of missing.sort((a, b) => b.budget - a.budget)) {
        const canvas = document.createElement('canvas')
        const pen = penOn(canvas, TILE, TILE, false)
        pen.at(-col * TILE, -row * TILE, () => paint(pen, area), own)
        // A canvas is rasterised when it is first used, and that time belongs in the budget.
        context.drawImage(canvas, 0, 0)
        tiles.set(name, { col, row, canvas })
        if (performance.now() - start > budget) break
      }
      for (const name of tiles.keys()) if (tiles.size > wanted.size * 2 && !wanted.has(name)) tiles.delete(name)

      const whole = [...wanted].every((name) => tiles.has(name))
      if (whole) [old, changed] = [[], []]
      else {
        context.fillStyle = dusk ? '#324547' : GRASS
        context.fillRect(0, 0, width, height)
      }
      for (const each of [...old, layer]) {
        const edge = (index: number) => Math.round((index * TILE * scale) / each.scale)
        for (const { col, row, canvas } of each.tiles.values()) {
          const [x, y] = [edge(col), edge(row)]
          context.drawImage(canvas, origin.x + x, origin.y + y, edge(col + 1) - x, edge(row + 1) - y)
        }
      }
      return whole
    },
  }
}
