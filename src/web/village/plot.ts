import { chance } from './chance.ts'
import { type Point, type Rect, range, type Size } from './geometry.ts'

/** All lengths are world units: CSS pixels at a zoom of 1, where a buddy is about 50 wide. */
const BENCH = { w: 108, h: 112 }
const SEAT = { w: 60, h: 62 }
const AISLE = 34
const EDGE = 14
/** The width that the cottage takes from the garden. */
const YARD = 190

/** A place to stand, with the way to it from the gate. */
export type Trail = Point[]

export interface PlotPlan extends Rect {
  gate: Point
  /** The foot of the cottage's door. */
  door: Point
  /** Whether the cottage is on the right and the garden on the left. */
  flipped: boolean
  garden: Rect
  benches: Trail[]
  seats: Trail[]
  doorstep: Trail
  indoors: Trail
}

function measure(size: number) {
  const rows = size <= 4 ? 1 : Math.ceil(Math.sqrt(size / 2.6))
  const cols = Math.ceil(size / rows)
  const w = Math.max(330, cols * BENCH.w + AISLE + 2 * EDGE)
  const seatCols = Math.floor((w - YARD - EDGE) / SEAT.w)
  const seatRows = Math.ceil(size / seatCols)
  const top = Math.max(146, 56 + seatRows * SEAT.h)
  return { rows, cols, seatCols, seatRows, top, w, h: top + rows * BENCH.h + 22 }
}

export const plotSize = (size: number): Size => measure(size)

/** The cottage and garden are at the back, the benches in front, and an aisle leads from the gate to the door. */
export function planPlot(corner: Point, size: number, flipped: boolean): PlotPlan {
  const { rows, cols, seatCols, seatRows, top, w, h } = measure(size)
  const at = (x: number, y: number) => ({ x: corner.x + (flipped ? w - x : x), y: corner.y + y })
  const aisleX = EDGE + BENCH.w + AISLE / 2
  const benchY = (row: number) => top + 58 + row * BENCH.h
  const gate = at(aisleX, h)
  const aisle = [gate, ...range(rows).map((i) => at(aisleX, benchY(rows - 1 - i) - 22)), at(aisleX, top + 4)]
  const door = at(aisleX, top - 28)

  const pitch = (w - 2 * EDGE - AISLE - BENCH.w) / (cols - 1)
  const benches = range(rows * cols).map((i) => {
    const [row, col] = [Math.floor(i / cols), i % cols]
    const x = col === 0 ? EDGE + BENCH.w / 2 : aisleX + AISLE / 2 + (col - 0.5) * pitch
    return [...aisle.slice(0, rows - row + 1), at(x, benchY(row) - 22), at(x, benchY(row))]
  })

  const gardenW = w - YARD - EDGE
  const seats = range(size).map((i) => {
    const [row, col] = [Math.floor(i / seatCols), i % seatCols]
    const x = YARD + ((col + 0.5) * gardenW) / seatCols
    const y = (seatRows === 1 ? 92 : 76) + row * SEAT.h + (col % 2 ? -16 : 4) + chance(row, col) * 12
    return [...aisle, at(x, top + 4), at(x, y)]
  })

  return {
    ...corner,
    w,
    h,
    gate,
    door,
    flipped,
    benches,
    seats,
    garden: { x: corner.x + (flipped ? EDGE : YARD), y: corner.y + 14, w: gardenW, h: top - 26 },
    doorstep: [...aisle, at(aisleX - 44, top - 10)],
    indoors: [...aisle, door],
  }
}
