import { chance, noise } from './chance.ts'
import { along, around, clamp, contains, distance, overlaps, type Point, type Rect } from './geometry.ts'
import type { Layout } from './layout.ts'

interface Growth extends Point {
  kind: 'wood' | 'pines' | 'orchard' | 'low' | 'sheep' | 'flowers' | 'tufts'
  variety: number
  scale: number
}

/** One chance point in each cell of a grid that covers `area`. It does not depend on the area asked for. */
export function scatter(area: Rect, cell: number, salt: number) {
  const points = []
  for (let row = Math.floor(area.y / cell); row * cell < area.y + area.h; row++) {
    for (let col = Math.floor(area.x / cell); col * cell < area.x + area.w; col++) {
      const luck = (n: number) => chance(col, row, salt * 16 + n)
      points.push({ x: (col + luck(0) * 0.85) * cell, y: (row + luck(1) * 0.85) * cell, luck })
    }
  }
  return points
}

const gapTo = (rect: Rect, { x, y }: Point) =>
  Math.hypot(x - clamp(x, rect.x, rect.x + rect.w), y - clamp(y, rect.y, rect.y + rect.h))

/** The endless land around the village: meadow close by, woods further out, and nothing in anyone's way. */
export function createLand({ square, plots, roads, pond, mill }: Layout) {
  const lanterns = [
    ...[-1, 1].flatMap((side) => [
      { x: side * square.w * 0.49, y: -square.h * 0.27 },
      { x: side * square.w * 0.24, y: square.h * 0.52 },
    ]),
    { x: mill.x + 46, y: mill.y + 16 },
    { x: pond.x - 98, y: pond.y + 84 },
    ...plots.map(({ x, y, w, h, lot }) => ({ x: lot.side < 0 ? x + 10 : x + w - 10, y: y + h + 30 })),
  ]
  const built = [
    ...lanterns.map(({ x, y }) => around({ x, y: y - 20 }, 2, 20)),
    ...plots,
    around({ x: pond.x, y: pond.y + 20 }, 118, 84),
    around({ x: mill.x - 20, y: mill.y - 50 }, 80, 66),
    around(square, -34, 22),
    around(square, 14, -40),
  ]
  const paving = roads.flatMap((road) => along(road, 18))

  function growthIn(area: Rect, fine: boolean): Growth[] {
    const reach = around(area, 140)
    const [near, paved] = [built.filter((rect) => overlaps(rect, reach)), paving.filter((at) => contains(reach, at))]
    const clear = (at: Point, room: number) =>
      near.every((rect) => gapTo(rect, at) > room) && paved.every((point) => distance(point, at) > room + 19)

    const large = scatter(area, 56, 1).flatMap(({ x, y, luck }): Growth[] => {
      const at = { x, y }
      if (!clear(at, 16)) return []
      const remote = clamp(Math.min(...built.map((rect) => gapTo(rect, at))) / 190, 0, 1)
      const thickness = clamp((noise(x / 300, y / 240, 11) - 0.56 + remote * 0.24) * 4, 0.18 + remote * 0.14, 0.9)
      const variety = Math.floor(luck(3) * 84)
      if (luck(2) < thickness && clear({ x, y: y - 46 }, 20) && clear({ x, y: y - 80 }, 0)) {
        const kind =
          luck(4) < 0.2 - remote * 0.13
            ? 'orchard'
            : noise(x / 420, y / 420, 2) + luck(6) * 0.3 > 0.74
              ? 'pines'
              : 'wood'
        return [{ x, y, kind, variety, scale: 0.82 + Math.floor(luck(5) * 3) * 0.15 }]
      }
      if (luck(4) < 0.2) return [{ x, y, kind: 'low', variety, scale: 1 }]
      const grazed = luck(4) > 0.75 && thickness < 0.33 && noise(x / 200, y / 200, 3) > 0.68 && clear(at, 34)
      return grazed ? [{ x, y, kind: 'sheep', variety: 0, scale: luck(5) < 0.5 ? 1 : -1 }] : []
    })

    const small = scatter(area, 33, 2).flatMap(({ x, y, luck }): Growth[] => {
      const blooms = luck(2) < (noise(x / 120, y / 120, 4) - 0.55) * 2.2
      if (!(blooms || (fine && luck(2) > 0.66)) || !clear({ x, y }, 9)) return []
      const variety = Math.floor(blooms ? chance(Math.floor(x / 170), Math.floor(y / 170)) * 6 : luck(3) * 2)
      return [{ x, y, kind: blooms ? 'flowers' : 'tufts', variety, scale: 1 }]
    })
    return [...small, ...large]
  }

  return { growthIn, lanterns }
}
