import { type Pen, penOn } from './art/pen.ts'
import { createScenery } from './art/scenery.ts'
import type { Point, Size } from './geometry.ts'
import type { Scene } from './scene.ts'

/** In device pixels. */
const TILE = 256
/** How long a frame may spend on the sharp layer while another is shown, and when there is none to show. */
const BUDGET_MS = 12
const FIRST_BUDGET_MS = 60
/** A draft covers the view with about this many pixels, whatever the screen. */
const DRAFT_PIXELS = 400_000
/** So few tiles take no longer than a draft. */
const FEW = 12

/** Where the world lies on the canvas: the device pixel of its origin, and device pixels per world unit. */
interface Framing extends Size {
  origin: Point
  scale: number
}

/** The scenery at one resolution, in tiles. `own` is its pixels per world unit. */
function createLayer(scene: Scene, dusk: boolean, own: number) {
  const paint = createScenery(scene, dusk, own)
  const tiles = new Map<string, HTMLCanvasElement>()

  function inView({ origin, scale, w, h }: Framing) {
    const step = (TILE * scale) / own
    const cells = []
    for (let row = Math.floor(-origin.y / step); origin.y + row * step < h; row++) {
      for (let col = Math.floor(-origin.x / step); origin.x + col * step < w; col++)
        cells.push({ name: `${col} ${row}`, col, row })
    }
    return cells
  }
  const missing = (framing: Framing) => inView(framing).filter(({ name }) => !tiles.has(name))

  return {
    own,
    missing,

    /** Paints the tiles in view that it lacks, for `budget` milliseconds at most. */
    fill({ context }: Pen, framing: Framing, budget = Number.POSITIVE_INFINITY) {
      const [start, size] = [performance.now(), TILE / own]
      for (const { name, col, row } of missing(framing)) {
        const canvas = document.createElement('canvas')
        const pen = penOn(canvas, TILE, TILE, false)
        pen.at(-col * TILE, -row * TILE, () => paint(pen, { x: col * size, y: row * size, w: size, h: size }), own)
        // A canvas is rasterised when it is first used, and that time belongs in the budget.
        context.drawImage(canvas, 0, 0)
        // A browser that is short of graphics memory may blank it.
        canvas.addEventListener('contextlost', () => tiles.delete(name))
        tiles.set(name, canvas)
        if (performance.now() - start > budget) break
      }
    },

    draw({ context }: Pen, framing: Framing) {
      const { origin, scale } = framing
      const edge = (index: number) => Math.round((index * TILE * scale) / own)
      const cells = inView(framing)
      for (const { name, col, row } of cells) {
        const [x, y, canvas] = [edge(col), edge(row), tiles.get(name)]
        if (canvas) context.drawImage(canvas, origin.x + x, origin.y + y, edge(col + 1) - x, edge(row + 1) - y)
      }
      if (tiles.size <= cells.length * 2) return
      const wanted = new Set(cells.map(({ name }) => name))
      for (const name of tiles.keys()) if (tiles.size > cells.length * 2 && !wanted.has(name)) tiles.delete(name)
    },
  }
}

/**
 * The scenery. Each frame shows a single layer that covers the whole view, in the present plan and theme.
 * The sharp layer is painted a few tiles to a frame. Until it is complete, the layer of the last zoom stands in, or
 * else a draft at a low resolution.
 */
export function createBackdrop() {
  let plan = ''
  let layerAt: ((scale: number) => ReturnType<typeof createLayer>) | undefined
  let sharp: ReturnType<typeof createLayer> | undefined
  let shown: typeof sharp

  return {
    prepare(scene: Scene, dusk: boolean, scale: number) {
      const { square, plots } = scene.layout
      const next = JSON.stringify([dusk, square, plots], ['x', 'y', 'w', 'h', 'lot', 'projectId', 'size'])
      if (next !== plan) sharp = shown = undefined
      plan = next
      layerAt = (scale) => createLayer(scene, dusk, scale)
      if (sharp?.own !== scale) sharp = shown?.own === scale ? shown : layerAt(scale)
    },

    /** Says whether the picture is sharp. */
    draw(pen: Pen, origin: Point, scale: number): boolean {
      if (!sharp || !layerAt) return false
      const { width: w, height: h } = pen.context.canvas
      const framing = { origin, scale, w, h }
      // The strip that a pan uncovers is painted at once, on a screen of any size.
      const few = Math.max(FEW, (w * h) / TILE ** 2 / 3)
      if (shown && shown.missing(framing).length > few) shown = undefined
      sharp.fill(pen, framing, shown ? BUDGET_MS : FIRST_BUDGET_MS)
      if (sharp.missing(framing).length <= (shown ? 0 : FEW)) shown = sharp
      shown ??= layerAt(scale * Math.min(1, Math.sqrt(DRAFT_PIXELS / (w * h))))
      shown.fill(pen, framing)
      shown.draw(pen, framing)
      return shown === sharp
    },
  }
}
