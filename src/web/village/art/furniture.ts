import { chance, nth } from '../chance.ts'
import { along, type Point, range } from '../geometry.ts'
import { STONE } from './cottage.ts'
import { flower, PETALS } from './nature.ts'
import { AMBER, CREAM, darker, GLOW, lighter, type Pen, SHADOW, TIMBER, through, WOOD } from './pen.ts'

const IRON = '#4d4a55'
const GREEN = '#35876a'

function mug(pen: Pen) {
  pen.line('M3-6q5 1 0 4', CREAM, 1.5)
  pen.box(-4, -8, 8, 8, [1, 1, 3, 3], CREAM)
  pen.oval(0, -7.6, 3.2, 1.2, TIMBER)
}

/** The origin is where its buddy stands, behind it. */
export function bench(pen: Pen, craft: 'hammer' | 'type', inUse: boolean) {
  pen.line('M-29 8v11M29 8v11', TIMBER, 5)
  pen.box(-37, -4, 74, 16, 4, darker(WOOD, 0.22))
  pen.box(-37, -8, 74, 16, 4, lighter(WOOD, 0.2))
  pen.line('M-34-2.5h68M-34 3h68', '#8a5c3c30', 0.9)
  if (craft === 'hammer') {
    pen.box(13, -5, 20, 9, 1.5, darker('#f3d9a4'))
    pen.box(13, -7, 20, 7, 1.5, '#f9e6bb')
    pen.line('M27-4v-5m-2 0h4', IRON, 1.4)
    pen.line('M-30-5q5-8 10 0', IRON, 1.4)
    pen.box(-33, -5, 16, 9, 2, '#d95f4b')
    pen.line('M-32-2h14', darker('#d95f4b', 0.3), 1)
    if (!inUse) pen.line('M-9 2 5-2', TIMBER, 2.4)
    if (!inUse) pen.line('M4-5 6 1', IRON, 4)
    return
  }
  pen.at(27, 3, () => mug(pen))
  pen.at(-28, 3, () => {
    for (const turn of [-0.7, 0, 0.7]) pen.oval(turn * 5, -10, 2.2, 5, '#5aa35f', turn)
    pen.fill('M-4-6h8l-1 6h-6z', '#dc7148', 1)
  })
  pen.box(-15, -3, 30, 8, 2, '#aeb6c4')
  if (!inUse) return pen.box(-15, -4, 30, 7, 2, '#e2e6ec')
  pen.box(-15, -13, 30, 17, 2.5, '#7d879b')
  pen.box(-14, -12, 28, 15, 2, '#e2e6ec')
  pen.dot(0, -4.5, 2.4, AMBER)
}

export const lanternLight = { x: 0, y: -47 }

export function lanternGlass(pen: Pen, colour: string) {
  pen.fill('M-4.5-52h9l-1.3 10h-6.4z', colour, 1)
}

export function lantern(pen: Pen) {
  pen.oval(6, 0, 10, 3, SHADOW)
  pen.line('M0 0v-40', IRON, 3)
  pen.box(-4, -6, 8, 7, 2, IRON)
  pen.fill('M-6-53 0-59l6 6-2 13h-8z', IRON, 2.4)
  lanternGlass(pen, '#ffeab0')
}

export function bulbs(pen: Pen) {
  for (const x of [-50, -25, 0, 25, 50]) {
    pen.glow(x, -63, 13, '#ffc45c80')
    pen.dot(x, -63, 2.6, '#fff0b8')
  }
}

function cat(pen: Pen) {
  pen.oval(3, 0, 18, 4, SHADOW)
  pen.inside('M-10 0q-2-15 11-15T14 0z', '#eb9a4e', () => pen.line('M1-16v5m5-5-1 6m7-4-2 5', '#c9732f', 2))
  pen.line('M13-2q3 5-12 3', '#c9732f', 4)
  pen.fill('M-17-7v-8l5 3h3l5-3v8q1 7-6.5 7T-17-7', '#f5b06a', 1)
  pen.line('M-15-6q1.5 1.5 3 0m3 0q1.5 1.5 3 0', TIMBER, 1)
}

/** A market stall with a bell: the person's own desk. */
export function desk(pen: Pen) {
  pen.box(-48, -36, 118, 46, 12, SHADOW)
  pen.box(-50, -74, 100, 44, 0, darker(TIMBER, 0.2))
  pen.line('M-48-52h96', TIMBER, 2.5)
  for (const i of range(9)) pen.box(-40 + i * 5.5 + (i > 4 ? 32 : 0), -62, 4.5, 9, 1, nth(PETALS, i * 2))
  pen.line('M-52-2v-74M52-2v-74', WOOD, 5)
  pen.box(-54, -28, 108, 29, 3, WOOD)
  for (const i of range(7)) pen.line(`M${i * 13.5 - 40.5} -22V0`, darker(WOOD, 0.14), 1)
  pen.box(-54, -28, 108, 9, 0, darker(WOOD, 0.2))
  pen.box(-59, -39, 118, 16, 4, lighter(WOOD, 0.42))
  pen.fill('M-15-23h30v15L0-2-15-8z', GREEN, 1)
  pen.fill('M-6-10v-5l6-5 6 5v5z', CREAM, 1)
  pen.fill('M-16-37q8-3 14 0 6-3 14 0l2 10q-9-2-16 0-7-2-16 0z', CREAM, 1)
  pen.line('M-2-37v10M-13-34h8m-8 3h8m6-3h8', STONE, 1)

  pen.oval(32, -29, 12, 3.2, TIMBER)
  pen.inside('M22-30a10 11 0 0 1 20 0z', darker(AMBER, 0.12), () => pen.dot(29, -37, 8, GLOW))
  pen.dot(32, -42.5, 2.2, AMBER)
  for (const i of range(7)) {
    const [top, low, colour] = [i * 14 - 49, i * 18 - 63, i % 2 ? CREAM : GREEN]
    pen.box(low, -78, 18, 13, [0, 0, 9, 9], darker(colour, 0.12))
    pen.fill(
      `M${top} -104h14Q${top + 15} -88 ${low + 18} -76h-18Q${top - 1} -88 ${top} -104`,
      lighter(colour, 0.08),
      0.5,
    )
  }
  pen.line('M-50-104H50', darker(GREEN), 4)
  pen.at(-38, -27, () => cat(pen), 0.95)
}

/** Pennants on a string that sags between two points. */
export function bunting(pen: Pen, from: Point, to: Point) {
  const points = range(11).map((i) => ({
    x: from.x + ((to.x - from.x) * i) / 10,
    y: from.y + ((to.y - from.y) * i) / 10 + (i * (10 - i)) / 2,
  }))
  pen.line(through(points), TIMBER, 1)
  along(points, 13)
    .slice(1)
    .forEach(({ x, y }, i) => {
      pen.fill(`M${x - 4} ${y}h8l-4 9z`, nth(['#e4604a', AMBER, '#5f8cc9', CREAM], i), 0.8)
    })
}

/** Pickets, rails, a hedge or a stone wall. */
export function fence(pen: Pen, line: Point[], seed: number) {
  const path = through(line)
  const raised = (by: number, colour: string, width: number) => pen.at(0, -by, () => pen.line(path, colour, width))
  pen.at(3, 2, () => pen.line(path, SHADOW, seed % 2 ? 5 : 13))
  if (seed % 4 === 1) {
    for (const by of [5, 12]) raised(by, '#e3d8c2', 2.2)
    // Where the fence runs away from the eye, every picket would make a solid band.
    const pickets = along(line, 10).filter(({ x }, i, all) => i % 2 || Math.abs(x - (all[i + 1]?.x ?? 0)) > 4)
    for (const { x, y } of pickets) {
      pen.fill(`M${x - 2.2} ${y}v-15l2.7-3 2.7 3v15z`, '#cfc2a8')
      pen.fill(`M${x - 2.7} ${y}v-15l2.3-3 2 3v15z`, CREAM)
    }
  } else if (seed % 4 === 3) {
    for (const by of [6, 13]) raised(by, WOOD, 3)
    for (const { x, y } of along(line, 27)) {
      pen.box(x - 3, y - 18, 6, 19, 2, darker(WOOD, 0.22))
      pen.oval(x, y - 17, 3, 2, lighter(WOOD, 0.4))
    }
  } else if (seed % 4 === 2) {
    const puffs = along(line, 10).map((at, i) => ({ ...at, r: 8 + chance(i, seed) * 2.4 }))
    for (const { x, y, r } of puffs) pen.dot(x, y - 6, r, '#468a5a')
    for (const { x, y, r } of puffs) pen.dot(x - 1, y - 9.5, r * 0.78, '#68ad62')
    for (const { x, y, r } of puffs) if (r > 9.7) flower(pen, x, y - 10, nth(PETALS, seed / 4), 1.5)
  } else {
    raised(4, darker(STONE, 0.26), 12)
    along(line, 12).forEach(({ x, y }, i) => {
      pen.box(x - 1, y - 6, 10, 7, 3, darker(STONE, 0.1))
      pen.box(x - 6.5, y - 13 + chance(i) * 2, 13, 9, 4, lighter(STONE, chance(i, seed) * 0.5))
    })
  }
}

export function gatepost(pen: Pen, colour: string) {
  pen.oval(4, 1, 8, 3, SHADOW)
  pen.box(-4, -24, 8, 26, 2, darker(WOOD, 0.2))
  pen.box(-4, -24, 5, 26, 2, WOOD)
  pen.dot(0, -26, 4.6, colour)
}

export function blanket(pen: Pen, colour: string) {
  pen.inside('M-22-14H24L29 9H-27z', CREAM, () => {
    for (const i of range(5)) pen.line(`M${i * 10 - 19} -14l${i * 2 - 4} 24`, `${colour}70`, 5)
    for (const i of range(3)) pen.line(`M-30 ${i * 9 - 11.5}h60`, `${colour}70`, 4.5)
  })
}

export function flowerRing(pen: Pen) {
  pen.oval(0, -2, 26, 12, '#96c674')
  for (const i of range(10))
    flower(pen, Math.cos(i * 0.628) * 26, Math.sin(i * 0.628) * 12 - 3, nth(PETALS, i % 2), 2.1)
}

export function log(pen: Pen) {
  pen.oval(4, 6, 30, 7, SHADOW)
  pen.box(-26, -9, 52, 16, 7, TIMBER)
  pen.box(-26, -9, 52, 9, [7, 7, 2, 2], lighter(TIMBER, 0.2))
  pen.line('M-16-3h12m4 6h10M4-6h8', darker(TIMBER, 0.25), 1)
  pen.oval(22, -1, 5.5, 8, lighter(WOOD, 0.45))
  pen.oval(22, -1, 2.4, 3.8, WOOD)
  pen.line('M-22 8l-2-5m5 5v-7m3 7 2-4', '#5aa35f', 1.6)
}

export function crop(pen: Pen, kind: number) {
  if (kind % 3 === 0) {
    pen.line('M0 0v-20m0 13 5-4m-5 0-5-3', '#4e9a56', 2)
    flower(pen, 0, -22, PETALS[2], 4)
  } else if (kind % 3 === 1) {
    for (const x of [-1, 1]) pen.line(`M${x * 4} 1v-9m0 9 ${x * 3}-5`, '#4e9a56', 1.5)
    for (const x of [-1, 1])
      pen.fill(`M${x * 4 - 3} ${x * 2 - 16}l2 2 1-2 1 2 2-2v4a3 3 0 0 1-6 0z`, nth(PETALS, kind + x), 1)
  } else {
    pen.oval(0, -3, 7, 5.5, '#e8863a')
    pen.oval(-1, -3.5, 3.4, 5, '#f5a24e')
    pen.line('M0-8l1-3', '#4e9a56', 2)
  }
}
