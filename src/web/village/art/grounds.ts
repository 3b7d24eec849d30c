import { chance, nth } from '../chance.ts'
import { around, contains, type Point, type Rect, range, smooth } from '../geometry.ts'
import { scatter } from '../land.ts'
import type { Plot } from '../layout.ts'
import { craftAt } from '../scene.ts'
import type { Square } from '../square.ts'
import { cottage, roofOf } from './cottage.ts'
import { bench, blanket, bunting, crop, desk, fence, flowerRing, gatepost, log } from './furniture.ts'
import { bush, flower, PETALS, WILD } from './nature.ts'
import { AMBER, darker, mix, type Pen, SHADOW, TIMBER, through } from './pen.ts'

const GRASS = '#a8cb7b'
const SAND = '#f1dfb2'
const SAND_EDGE = '#d9c893'
const SPACES = ['#3d5f9c', '#a04c2c', '#75478f', '#9c3f5c', '#85600f', '#22666e'] as const

export const spaceColour = (seq: number) => nth(SPACES, seq)

/** An uneven, rounded outline that fills a rectangle. */
function patch({ x, y, w, h }: Rect, seed: number, uneven: number, squareness = 1) {
  const points = range(14).map((i) => {
    const [turn, out] = [((i % 12) * Math.PI) / 6, 1.04 - chance(seed, i % 12) * uneven]
    const bend = (value: number) => Math.sign(value) * Math.abs(value) ** (1 / squareness) * out
    return { x: x + (w / 2) * (1 + bend(Math.cos(turn))), y: y + (h / 2) * (1 + bend(Math.sin(turn))) }
  })
  return `${through(smooth(points, 3).slice(4, -4))}z`
}

export function meadow(pen: Pen, area: Rect) {
  pen.box(area.x - 9, area.y - 9, area.w + 18, area.h + 18, 0, GRASS)
  for (const [cell, salt] of [
    [300, 3],
    [130, 4],
  ] as const) {
    for (const { x, y, luck } of scatter(around(area, cell), cell, salt)) {
      const shape = patch(
        around({ x, y }, cell * (0.3 + luck(2) * 0.35), cell * (0.16 + luck(3) * 0.2)),
        luck(4) * 999,
        0.4,
      )
      pen.fill(shape, nth(['#d3e18c50', '#74b06e40', '#bcda8c60'], luck(5) * 3))
    }
  }
}

/** Roads, and the narrower aisles from gates to doors. */
export function paths(pen: Pen, roads: Point[][], plots: Plot[]) {
  function lay(colour: string, more: number) {
    pen.line(roads.map(through).join(''), colour, 29 + more)
    for (const { gate, door } of plots) pen.line(through([gate, door]), colour, 21 + more)
  }
  lay('#8fba6a50', 12)
  lay(SAND_EDGE, 4)
  pen.at(0.6, 1.4, () => lay(SAND, 0))
  for (const { gate, door } of plots) {
    for (let y = door.y + 16; y < gate.y; y += 16) pen.oval(gate.x + (chance(y - door.y) - 0.5) * 7, y, 6, 4, '#fbf1d6')
  }
}

export function pebbles(pen: Pen, roads: Point[][]) {
  for (const { x, y } of roads.flat()) {
    const luck = (n: number) => chance(Math.round(x), Math.round(y), n)
    if (luck(0) < 0.6)
      pen.oval(
        x + luck(1) * 20 - 10,
        y + luck(2) * 20 - 10,
        1.8 + luck(3) * 2.4,
        1.7,
        luck(4) < 0.6 ? '#ddc897' : '#fbf0d2',
      )
  }
}

export function paving(pen: Pen, square: Square) {
  const shape = patch(square, 1, 0.02, 1.3)
  pen.line(shape, '#8fba6a70', 20)
  pen.line(shape, '#cdbb98', 11)
  pen.inside(shape, '#e6d5b0', () => {
    for (let ring = 1; ring * 19 < square.w * 0.6; ring++) {
      const count = Math.round(ring * 4.4)
      for (const i of range(count)) {
        const [from, luck] = [((i + chance(ring)) / count) * Math.PI * 2, chance(ring, i)]
        const end = (turn: number) => `${Math.cos(turn) * ring * 19} ${Math.sin(turn) * ring * 13}`
        const colour = ring === 3 ? '#e9c5a2' : mix('#ebdcba', '#f5ead0', luck)
        pen.line(`M${end(from)}L${end(from + (0.46 * Math.PI * 2) / count)}`, colour, 11)
      }
    }
    pen.dot(0, 0, 8, '#f8eed6')
  })
  pen.line(shape, '#f6ecd6', 7, [13, 9])
}

export function stall(pen: Pen, square: Square) {
  const { desk: at, w, h } = square
  const pole = { x: w * 0.36, y: -h * 0.38 }
  pen.oval(pole.x + 6, pole.y, 9, 3, SHADOW)
  pen.line(`M${pole.x} ${pole.y}v-52`, TIMBER, 3.5)
  pen.dot(pole.x, pole.y - 54, 3.4, AMBER)
  bunting(pen, { x: at.x + 52, y: at.y - 98 }, { x: pole.x, y: pole.y - 49 })
  pen.at(at.x, at.y, () => desk(pen))
  for (const [i, turn] of [0.42, 0.6, 1.3, 1.84, 2.54, 2.72].entries())
    pen.at(Math.cos(turn) * w * 0.565, Math.sin(turn) * h * 0.575 + 4, () => bush(pen, nth(PETALS, i)), 0.85)
}

/** From one gatepost round to the other. */
function boundary({ x, y, w, h, gate }: Plot, seed: number) {
  const luck = (n: number) => chance(seed, n, 7)
  const [left, right, foot] = [x - 4, x + w + 4, y + h]
  const corners = [
    [gate.x - 23, foot],
    [gate.x - 50, foot + 3],
    [left + 8, foot - 4],
    [left - 10 * luck(0), foot - 90],
    [left + 4, y + 100],
    [left + 6 + luck(1) * 14, y + 6],
    [x + w * 0.3, y - 16 * luck(2)],
    [x + w * 0.7, y - 16 * (1 - luck(2))],
    [right - 6 - luck(3) * 14, y + 2],
    [right + 10 * luck(4), y + 100],
    [right - 2, foot - 90],
    [right - 6, foot - 4],
    [gate.x + 50, foot + 6],
    [gate.x + 23, foot],
  ] as const
  return smooth(
    corners.map(([atX, atY]) => ({ x: atX, y: atY })),
    3,
  )
}

export function lawn(pen: Pen, plot: Plot, seed: number) {
  const { garden } = plot
  pen.fill(through(boundary(plot, seed)), '#c0db8e')
  pen.fill(patch(around(garden, 10, 4), seed, 0.2, 1.6), '#acd282')
  const floors = plot.benches.map((trail, i) => patch(around(trail.at(-1) ?? garden, 64, 36), seed + i, 0.16, 1.3))
  pen.at(0, 6, () => {
    for (const floor of floors) pen.fill(floor, '#d3dd9c', 12)
    for (const floor of floors) pen.fill(floor, '#e9deae')
  })
  for (const { x, y, luck } of scatter(around(plot, -20), 25, 5)) {
    if (!contains(around(plot, -16), { x, y }) || y > garden.y + garden.h + 26) continue
    if (luck(2) < 0.3) flower(pen, x, y, nth(PETALS, luck(3) * 3), 1.7)
    else if (luck(2) < 0.55) pen.at(x, y, () => nth(WILD.tufts, 0)(pen), 0.8)
  }
}

/** Everything that stands on a plot, from the back to the front. */
export function homestead(pen: Pen, plot: Plot, seed: number) {
  const { garden, gate, door, flipped } = plot
  const [line, roof] = [boundary(plot, seed), roofOf(seed)]
  fence(pen, line, seed)
  const back = flipped ? garden.x + 26 : garden.x + garden.w - 26
  const bed = { x: garden.x + (flipped ? 60 : 12), y: garden.y + 8 }
  pen.box(bed.x - 6, bed.y - 7, garden.w - 60, 17, 7, darker('#b98a5e', 0.2))
  pen.box(bed.x - 6, bed.y - 7, garden.w - 60, 14, 7, '#b98a5e')
  for (let at = 4; at < garden.w - 70; at += 15)
    pen.at(bed.x + at, bed.y + 3, () => crop(pen, seed + Math.floor(at / 60)))
  pen.at(back, garden.y + 12, () => nth(WILD.orchard, seed)(pen), 0.82)
  plot.seats.forEach((trail, i) => {
    const { x, y } = trail.at(-1) ?? gate
    pen.at(x, y, () =>
      nth<typeof blanket>([log, flowerRing, blanket], seed + i)(pen, i % 2 ? roof : roofOf(seed + i + 2)),
    )
  })
  for (let y = plot.y + 60; y < door.y - 110; y += 62) {
    for (const x of [-70, 10])
      pen.at(door.x + (flipped ? -x : x), y + x / 8, () => nth(WILD.orchard, seed + x)(pen), 0.8)
  }
  pen.at(door.x, door.y, () => cottage(pen, seed, flipped))
  plot.benches.forEach((trail, i) => {
    const { x, y } = trail.at(-1) ?? gate
    pen.box(x - 32, y + 8, 78, 15, 7, SHADOW)
    pen.at(x, y, () => bench(pen, craftAt(seed, i), false))
  })
  for (const side of [-23, 23]) pen.at(gate.x + side, gate.y + 1, () => gatepost(pen, roof))
}
