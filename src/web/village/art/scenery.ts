import { nth } from '../chance.ts'
import { around, contains, overlaps, type Point, type Rect } from '../geometry.ts'
import { createLand, scatter } from '../land.ts'
import type { Plot } from '../layout.ts'
import type { Scene } from '../scene.ts'
import { windmill, windows } from './cottage.ts'
import { bulbs, lantern, lanternGlass, lanternLight } from './furniture.ts'
import { homestead, lawn, meadow, paths, paving, pebbles, stall } from './grounds.ts'
import { pond, WILD } from './nature.ts'
import { type Pen, penOn } from './pen.ts'
import { createSprites } from './sprites.ts'

const TREE = { x: -44, y: -112, w: 98, h: 128 }
const PLANT = { x: -24, y: -28, w: 56, h: 38 }
/** The colour that daylight is multiplied by. */
const DUSK = '#52649c'

/** The stretches of a road that come near an area. */
function stretches(road: Point[], area: Rect) {
  const found: Point[][] = [[]]
  for (const point of road) {
    if (contains(area, point)) found.at(-1)?.push(point)
    else found.push([])
  }
  return found.filter((stretch) => stretch.length > 1)
}

/** Paints any part of all that never moves, at `scale` device pixels per unit. */
export function createScenery({ layout, projects }: Scene, dusk: boolean, scale: number) {
  const { square, mill } = layout
  const land = createLand(layout)
  const stamp = createSprites(scale)
  const seedOf = (plot: Plot) => projects.get(plot.lot.projectId ?? '')?.seq ?? 1
  const light = document.createElement('canvas')

  function nightfall(pen: Pen, area: Rect, plots: Plot[], lanterns: Point[]) {
    // Light changes slowly from place to place, so a coarse map of it will do.
    const [edge, coarse] = [around(area, 8 / scale), scale / 4]
    const map = penOn(light, Math.round(edge.w * coarse), Math.round(edge.h * coarse))
    map.context.setTransform(coarse, 0, 0, coarse, -edge.x * coarse, -edge.y * coarse)
    map.box(edge.x, edge.y, edge.w, edge.h, 0, DUSK)
    map.glow(0, 0, square.w * 0.72, '#f5b898b0')
    map.glow(square.desk.x, square.desk.y - 36, 130, '#ffe2b0f0')
    for (const { x, y, w, h, door } of plots) {
      map.glow(x + w / 2, y + h * 0.6, Math.min(Math.max(w, h) * 0.66, h), '#e0b4b0a0')
      map.glow(door.x, door.y - 14, 120, '#ffb890c0')
    }
    for (const { x, y } of lanterns) map.glow(x, y - 14, 100, '#ffb088d0')
    pen.context.globalCompositeOperation = 'multiply'
    pen.context.drawImage(light, edge.x, edge.y, edge.w, edge.h)
    pen.context.globalCompositeOperation = 'source-over'

    for (const plot of plots) pen.at(plot.door.x, plot.door.y, () => windows(pen, seedOf(plot), plot.flipped, true))
    pen.at(square.desk.x, square.desk.y, () => bulbs(pen))
    for (const { x, y } of lanterns) {
      pen.glow(x, y - 16, 70, '#ff9d4a30')
      pen.glow(x, y + lanternLight.y, 30, '#ffc860a0')
      pen.at(x, y, () => lanternGlass(pen, '#fff3c0'))
    }
    for (const { x, y, luck } of scatter(around(area, 10), 90, 6)) {
      if (luck(2) > 0.3 || [square, ...plots].some((rect) => contains(rect, { x, y }))) continue
      pen.glow(x, y, 9, '#e8f58a60')
      pen.dot(x, y, 1.3, '#f8ffc0')
    }
  }

  return function paint(pen: Pen, area: Rect) {
    const near = (rect: Point, by: number) => overlaps(around(rect, by), area)
    const plots = layout.plots.filter((plot) => near(plot, 260))
    const shown = plots.filter((plot) => near(plot, 70))
    const lanterns = land.lanterns.filter((at) => near(at, 120))
    const roads = layout.roads.flatMap((road) => stretches(road, around(area, 160)))
    const place = (at: Point, draw: (pen: Pen) => void) => ({
      y: at.y,
      draw: () => pen.at(at.x, at.y, () => draw(pen)),
    })

    const growth = land
      .growthIn(around({ ...area, h: area.h + 80 }, 60), scale > 0.45)
      .map(({ x, y, kind, variety, scale: size }) => ({
        y: kind === 'tufts' ? Number.MIN_SAFE_INTEGER : y,
        draw() {
          const key = `${kind} ${variety % WILD[kind].length} ${size}`
          const frame = /wood|pines|orchard/.test(kind) ? around(TREE, 10, 6) : PLANT
          const [atX, atY] = [
            Math.round(x * scale) - Math.round(area.x * scale),
            Math.round(y * scale) - Math.round(area.y * scale),
          ]
          pen.context.save()
          pen.context.resetTransform()
          stamp(pen, atX, atY, key, frame, (on) => on.at(0, 0, () => nth(WILD[kind], variety)(on), size))
          pen.context.restore()
        },
      }))

    meadow(pen, area)
    for (const plot of shown) lawn(pen, plot, seedOf(plot))
    paths(pen, roads, shown)
    pebbles(pen, roads)
    if (near(square, 30)) paving(pen, square)
    if (near(layout.pond, 160)) place(layout.pond, pond).draw()
    const standing = [
      ...growth,
      ...shown.map((plot) => ({ y: plot.y, draw: () => homestead(pen, plot, seedOf(plot)) })),
      ...lanterns.map((at) => place(at, lantern)),
      ...(near(mill, 200) ? [place(mill, windmill)] : []),
      ...(near(square, 60) ? [{ y: square.desk.y, draw: () => stall(pen, square) }] : []),
    ]
    for (const { draw } of standing.sort((a, b) => a.y - b.y)) draw()
    if (dusk) nightfall(pen, area, plots, lanterns)
  }
}
