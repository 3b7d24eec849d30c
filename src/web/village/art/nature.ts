import { chance, nth } from '../chance.ts'
import { range } from '../geometry.ts'
import { CREAM, darker, INK, lighter, mix, type Pen, SHADOW, TIMBER, WOOD } from './pen.ts'

export const PETALS = ['#fffaf0', '#f58f9b', '#ffd45e', '#b79bea', '#f4795b'] as const
const LEAF = '#5aa35f'

const deep = (leaf: string, part = 0.3) => mix(leaf, '#1d5550', part)

type Puff = readonly [x: number, y: number, radius: number]

/** A mass of leaves: shade below, light on the upper left. */
function foliage(pen: Pen, puffs: Puff[], leaf: string, shade = deep(leaf)) {
  for (const [x, y, r] of puffs) pen.dot(x, y, r, shade)
  for (const [x, y, r] of puffs) pen.dot(x * 0.9 - r * 0.14, y - r * 0.2, r * 0.8, leaf)
  for (const [x, y, r] of puffs.slice(-2)) {
    for (const i of range(3))
      pen.dot(x + r * (i * 0.3 - 0.5), y - r * (i === 1 ? 0.52 : 0.3 + i * 0.04), r * 0.3, lighter(leaf, 0.16))
  }
}

function tree(pen: Pen, leaf: string, fruit?: string, shade = deep(leaf)) {
  pen.oval(13, 0, 36, 12, SHADOW)
  pen.fill('M-8 2q4-8 3-30h10q-1 22 3 30q-8 3-16 0', TIMBER)
  pen.fill('M-5-28h10q-1 22 3 30l-6 1q1-14-7-20', darker(TIMBER, 0.3))
  const puffs: Puff[] = [
    [21, -40, 19],
    [0, -37, 19],
    [17, -60, 19],
    [-21, -43, 19],
    [-6, -65, 22],
  ]
  foliage(pen, puffs, leaf, shade)
  pen.line('M4-50q3 4 7 1M-16-38q3 4 7 1M14-64q3 3 6 0', shade, 1.5)
  if (!fruit) return
  for (const i of range(8)) pen.dot(Math.cos(i * 2.4) * (10 + i * 3), Math.sin(i * 2.4) * (7 + i * 2.4) - 53, 3, fruit)
}

function pine(pen: Pen, leaf: string) {
  pen.oval(12, 0, 28, 9, SHADOW)
  pen.box(-4, -16, 8, 18, 3, darker(TIMBER))
  for (const i of range(3)) {
    const tier = () => {
      pen.fill('M0-44Q12-18 28-3Q0 10-28-3Q-12-18 0-44', deep(leaf), 4)
      pen.fill('M-1-44Q3-20 6 0Q-12 2-28-4Q-12-18-1-44', lighter(leaf, i * 0.06), 3)
    }
    pen.at(0, -16 - i * 22, tier, 1 - i * 0.2)
  }
}

function poplar(pen: Pen, leaf: string) {
  pen.oval(12, 0, 22, 8, SHADOW)
  pen.inside('M0-92c13 0 21 36 21 56a21 22 0 0 1-42 0c0-20 8-56 21-56', deep(leaf, 0.25), () => {
    pen.oval(-7, -58, 20, 39, leaf)
    pen.oval(-9, -64, 7, 18, lighter(leaf, 0.2), 0.2)
  })
  pen.line('M0 0v-18', TIMBER, 5)
  pen.line('M0-16v-28m0 16 8-8m-8 0-6-6', TIMBER, 2.4)
}

export function flower(pen: Pen, x: number, y: number, petal: string, size = 2.2) {
  for (const i of range(5)) pen.dot(x + Math.sin(i * 1.257) * size, y - Math.cos(i * 1.257) * size, size * 0.8, petal)
  pen.dot(x, y, size * 0.6, petal === PETALS[2] ? '#c9772f' : '#f7c443')
}

export function bush(pen: Pen, petal?: string) {
  pen.oval(6, 0, 22, 6, SHADOW)
  const puffs: Puff[] = [
    [12, -7, 9],
    [-11, -8, 10],
    [0, -12, 13],
  ]
  foliage(pen, puffs, '#6bb063')
  if (petal) for (const i of range(5)) flower(pen, i * 6.5 - 13, -8 - ((i * 7) % 4) * 3.4, petal, 1.6)
}

function flowers(pen: Pen, petal: string) {
  for (const i of range(3)) {
    const [x, y] = [i * 9 - 9, (i % 2) * 7 - 3]
    pen.line(`M${x} ${y}v-7m0 7 3-3`, LEAF, 1.3)
    flower(pen, x, y - 8, petal)
  }
}

function rock(pen: Pen) {
  pen.oval(4, 0, 16, 5, SHADOW)
  pen.inside('M-12 0q-2-13 9-15 13-1 15 14-12 5-24 1', '#a9aaa4', () => pen.oval(-4, -10, 11, 8, '#d2d0c3'))
  pen.oval(14, 1, 5, 3.5, '#c2c1b6')
}

function toadstools(pen: Pen) {
  const one = () => {
    pen.oval(2, 0, 7, 2, SHADOW)
    pen.box(-2, -7, 4, 7, 2, CREAM)
    pen.fill('M-7-6q1-8 7-8t7 8q-7 2-14 0', '#e4604a')
    pen.line('M-3-9h0M2-11h0M4-8h0', CREAM, 2)
  }
  one()
  pen.at(11, 3, one, 0.7)
}

function sheep(pen: Pen) {
  pen.oval(3, 0, 18, 5, SHADOW)
  pen.line('M-7-6v6M7-6v6', '#5b4a48', 3)
  for (const i of range(7)) pen.dot(Math.cos(i * 0.9) * 10, Math.sin(i * 0.9) * 5 - 13, 6.5, i < 3 ? '#e9e2d6' : CREAM)
  pen.oval(-1, -15, 11, 6, CREAM)
  pen.oval(-15, -11, 5, 6, '#5b4a48', 0.4)
  pen.line('M-12-15l4 1M-17-15l-4-1', '#5b4a48', 2.6)
  pen.dot(-14, -17, 3.6, CREAM)
  pen.line('M-17-11h0M-13.5-10.5h0', CREAM, 1.4)
}

function stump(pen: Pen) {
  pen.oval(4, 0, 14, 5, SHADOW)
  pen.fill('M-9-10h18l2 10q-11 5-22 0', TIMBER)
  pen.oval(0, -10, 9, 4.5, lighter(WOOD, 0.4))
  pen.oval(0, -10, 4, 2, WOOD)
}

type Drawing = (pen: Pen) => void
type Drawings = [Drawing, ...Drawing[]]

/** What grows wild. Each stands on the origin. */
export const WILD = {
  wood: [
    (pen) => tree(pen, LEAF),
    (pen) => tree(pen, '#74b45e'),
    (pen) => poplar(pen, '#8dbd58'),
    (pen) => tree(pen, '#4e9a66'),
  ],
  pines: [(pen) => pine(pen, '#43906a'), (pen) => pine(pen, '#559e6a')],
  orchard: [
    (pen) => tree(pen, '#f7b9c2', CREAM, '#e08fa6'),
    (pen) => tree(pen, '#6bb063', '#ea6a4f'),
    (pen) => tree(pen, '#f0b850', undefined, '#d98b40'),
  ],
  low: [
    bush,
    (pen) => bush(pen, PETALS[1]),
    rock,
    bush,
    toadstools,
    (pen) => bush(pen, CREAM),
    (pen) => bush(pen, PETALS[3]),
    stump,
  ],
  sheep: [sheep],
  flowers: [(pen) => flowers(pen, CREAM), ...PETALS.map((petal) => (pen: Pen) => flowers(pen, petal))],
  tufts: [
    (pen) => pen.line('M-4 0-6-5M0 0v-7M4 0l2-5', '#7fb35f', 1.6),
    (pen) => pen.line('M-2 0-4-5M2 0l1-6', '#c9e39a', 1.7),
  ],
} satisfies Record<string, Drawings>

function duck(pen: Pen, colour: string) {
  pen.oval(0, 1, 14, 4, '#ffffff55')
  pen.fill('M-8-5q8 1 13-1l6-3q1 10-10 11-9 0-9-7', colour)
  pen.dot(-6, -9, 4.5, colour)
  pen.line('M-10.5-8.5h-2.5', '#f29a3a', 2.4)
  pen.dot(-7, -10, 0.9, INK)
}

export function pond(pen: Pen) {
  const shore = 'M-112-4C-116-44-66-62-22-56 10-52 30-66 68-54 118-38 124 16 88 40 56 62 20 48-16 56-66 66-108 36-112-4'
  pen.fill(shore, '#8fbd6b', 26)
  pen.fill(shore, '#e9dcae', 13)
  pen.inside(shore, '#58a8bd', () => {
    pen.at(2, 7, () => pen.fill(shore, '#86d0da'))
    pen.at(6, 8, () => pen.fill(shore, '#74c3d6'), 0.72)
    pen.line('M-30-26h22m8 0h6M40 26h20m-76 12h14M62-22h16', '#ffffffa0', 2.2)
  })
  for (const i of range(4)) {
    const pad = () => pen.fill('M0 0 9-3A10 6 0 1 0 9 3z', i % 2 ? LEAF : '#74b868')
    pen.at(-78 + i * 14, 2 + ((i * 17) % 28), pad, 1.1 - i * 0.1)
  }
  flower(pen, -66, 15, '#f9b3c4', 3)
  pen.at(14, 4, () => duck(pen, CREAM), 1.15)
  for (const i of range(2)) pen.at(38 + i * 17, 7 - i * 4, () => duck(pen, '#ffdf6e'), 0.62)
  for (const i of range(9)) {
    const [x, y] = i < 5 ? [82 + i * 6, 46 - i * 5] : [-134 + i * 6, 8 - i * 7]
    const [lean, top] = [chance(i) * 10 - 5, 20 + chance(i, 1) * 12]
    pen.line(`M${x} ${y}q0-12 ${lean} ${-top}`, nth([LEAF, deep(LEAF)], i), 1.8)
    if (i % 3 < 2) pen.oval(x + lean, y - top, 2.2, 5, TIMBER, lean / 20)
  }
  pen.at(58, -54, () => rock(pen))
  pen.at(44, 98, () => sheep(pen))
  pen.at(6, 106, () => sheep(pen), -0.66)
  pen.box(-38, 38, 32, 34, 2, SHADOW)
  for (const i of range(5)) pen.box(-42, 32 + i * 7.4, 32, 6.4, 1.5, lighter(WOOD, (i % 2) * 0.15))
  pen.line('M-42 36v-9M-10 36v-9', TIMBER, 4.5)
}
