import { chance, nth } from '../chance.ts'
import { range } from '../geometry.ts'
import { bush, flower, PETALS } from './nature.ts'
import { AMBER, CREAM, darker, GLOW, lighter, type Pen, SHADOW, TIMBER, WOOD } from './pen.ts'

const ROOFS = ['#8a6fb5', '#dc7148', '#5f8cc9', '#e2b257', '#3f9486', '#c9565c', '#6f7f9c'] as const
const THATCH = ROOFS[3]
const WALLS = ['#fff6e0', '#fde6c4', '#fffaf0', '#fbe2d6'] as const
const DOORS = ['#3f8a66', '#c85a44', '#4c78b5', '#d99a34', '#9a6240'] as const
export const STONE = '#cfc6b4'

export const roofOf = (seed: number) => nth(ROOFS, seed)

/** From the door to the middle of the house, and to the top of its chimney. */
const offset = (flipped: boolean) => (flipped ? 34 : -34)
export const chimneyOf = (flipped: boolean) => ({ x: offset(flipped) * 1.85, y: -146 })

function pane(pen: Pen, x: number, y: number, w: number, h: number, radius: number | number[], lit: boolean) {
  if (lit) pen.glow(x, y, w * 1.5, '#ffc45c70')
  pen.box(x - w / 2 - 2, y - h / 2 - 2, w + 4, h + 4, radius, lit ? '#8a5630' : TIMBER)
  pen.box(x - w / 2, y - h / 2, w, h, radius, lit ? GLOW : '#a8dbe6')
  pen.line(`M${x - w / 4} ${y + h / 4}l${w / 2} ${-h / 2}`, lit ? '#fff0b8' : '#e2f6f6', w / 4)
  pen.line(`M${x} ${y - h / 2}v${h}M${x - w / 2} ${y}h${w}`, TIMBER, 1.5)
}

/** The origin is the foot of the door. At dusk they are drawn again over the darkness, `lit`. */
export function windows(pen: Pen, seed: number, flipped: boolean, lit: boolean) {
  const middle = offset(flipped)
  for (const x of [middle * 1.42, middle * 2.4]) pane(pen, x, -34, 16, 18, seed % 2 ? [9, 9, 2, 2] : 2, lit)
  pane(pen, 0, seed % 3 === 2 ? -72 : -62, 13, 13, 9, lit)
  if (seed % 3 !== 2) pane(pen, middle * 1.75, -84, 12, 11, [8, 8, 1, 1], lit)
}

function tiles(pen: Pen, shape: string, roof: string, seed: number) {
  pen.at(0, 4, () => pen.fill(shape, darker(roof, 0.36), 4))
  pen.line(shape, roof, 4)
  pen.inside(shape, roof, () => {
    for (const row of range(7)) {
      const y = -134 + row * 12.5
      for (const col of range(13)) {
        const [x, luck] = [col * 14 - 91 + (row % 2) * 7, chance(seed, row, col)]
        if (roof === THATCH) {
          pen.line(`M${x} ${y + luck * 6}l${x / 30} 7`, luck < 0.5 ? darker(roof, 0.16) : lighter(roof, 0.4), 1.4)
          continue
        }
        if (luck < 0.24) pen.box(x, y - 5, 14, 12, [0, 0, 7, 7], luck < 0.14 ? lighter(roof, 0.2) : darker(roof, 0.1))
        pen.line(`M${x} ${y}a7 7 0 0 0 14 0`, darker(roof, 0.16), 1.1)
      }
    }
    pen.fill('M50-130 90-130 90-40 66-40Q52-80 46-126', '#43305a30')
    pen.fill('M-50-130-90-130-90-40-68-40Q-54-80-46-126', '#fffbe038')
  })
}

function porch(pen: Pen, wall: string, roof: string) {
  pen.fill('M0-96 16-108Q30-72 46-52L34-44V0H0', '#43305a2a')
  pen.fill('M-27 0v-52L0-86l27 34V0z', wall)
  pen.line('M-27-46 0-79l27 33', '#43305a26', 7)
  pen.line('M-25.5-1v-48M25.5-1v-48m0 2h-51', TIMBER, 2.6)
  pen.fill('M0-108Q-14-84-33-66v17Q-14-66 0-88z', lighter(roof, 0.22), 3)
  pen.fill('M0-108Q14-84 33-66v17Q14-66 0-88z', darker(roof, 0.2), 3)
  pen.line('M-34-47Q-14-65 0-87 14-65 34-47', darker(roof, 0.4), 4)
}

function turret(pen: Pen, wall: string, roof: string) {
  pen.fill('M0-96 22-112 44-70 36-50V0H0', '#43305a2a')
  pen.inside('M-26-2v-92h52v92q-26 8-52 0', darker(wall, 0.14), () => {
    pen.box(-26, -94, 41, 100, 0, wall)
    for (const i of range(7)) pen.box((i % 2) * 30 - 23 + (i % 3) * 3, -10 - i * 11, 11, 5.5, 2, '#8a5c3c26')
    pen.oval(0, -93, 32, 12, '#43305a2a')
  })
  pen.inside('M0-152Q10-116 34-95 0-78-34-95-10-116 0-152', darker(roof, 0.2), () => {
    pen.fill('M0-152Q4-116 12-80H-40V-152', lighter(roof, 0.12))
    pen.line('M-30-106q30 13 60 0M-20-119q20 9 40 0M-12-132q12 6 24 0', darker(roof, 0.28), 1.1)
  })
  pen.line('M0-150v-16', TIMBER, 1.6)
  pen.fill('M1-166l14 4-14 4', AMBER, 1)
}

export function cottage(pen: Pen, seed: number, flipped: boolean) {
  const [roof, wall, door, middle] = [roofOf(seed), nth(WALLS, seed), nth(DOORS, seed * 2 + 3), offset(flipped)]
  pen.at(middle, 0, () => {
    pen.fill('M-68-8Q-66 7-52 7H72Q84 7 90-6L96-40Q98-62 66-70', SHADOW)
    pen.inside('M-68-6v-60H68v60z', darker(wall, 0.05), () => {
      if (seed % 2) for (const i of range(7)) pen.line(`M-68 ${-14 - i * 7}H68`, '#8a5c3c1c', 1.2)
      else pen.line('M-66.5-6v-60M66.5-6v-60M-68-19H68', TIMBER, 2.6)
      pen.box(-68, -15, 136, 9, 0, darker(STONE, 0.12))
      for (const i of range(10)) pen.box(i * 14 - 68, -14 + (i % 2), 12, 6.5, 3, STONE)
      pen.box(-68, -66, 136, 20, 0, '#43305a26')
    })
    const shape =
      roof === THATCH
        ? 'M-76-60C-78-100-62-124-40-124H40C62-124 78-100 76-60Q0-50-76-60'
        : 'M-77-58Q-60-84-52-122Q0-117 52-122Q60-84 77-58Q0-53-77-58'
    tiles(pen, shape, roof, seed)
    if (roof !== THATCH) pen.line('M-53-123Q0-118 53-123', darker(roof, 0.25), 6)
  })
  pen.at(chimneyOf(flipped).x, -112, () => {
    pen.fill('M8 0l7-6v-8H0', '#43305a30')
    pen.box(-8, -28, 16, 28, 2, darker(STONE))
    pen.box(-8, -28, 11, 28, 2, STONE)
    pen.line('M-6-18h5m1 6h5m-10 6h4', darker(STONE, 0.3), 1.2)
    pen.box(-10, -32, 20, 7, 2, darker(STONE, 0.34))
  })
  if (seed % 3 === 2) turret(pen, wall, roof)
  else {
    porch(pen, wall, roof)
    pen.at(middle * 1.75, -75, () => {
      pen.fill('M-11 0v-12Q0-28 11-12V0', wall)
      pen.line('M-14-9Q0-33 14-9', darker(roof, 0.3), 4.5)
    })
  }
  pen.box(-19, -2, 38, 9, 4, darker(STONE, 0.12))
  pen.box(-19, -3, 38, 7, 4, lighter(STONE, 0.4))
  pen.box(-15, -41, 30, 40, [15, 15, 0, 0], TIMBER)
  pen.box(-12.5, -38.5, 25, 37.5, [13, 13, 0, 0], door)
  pen.line('M-4.5-36V-2M4.5-36V-2', darker(door), 1)
  pen.dot(8, -18, 1.9, GLOW)
  windows(pen, seed, flipped, false)
  for (const x of [middle * 1.42, middle * 2.4]) {
    pen.box(x - 12, -21, 24, 6, 2, WOOD)
    for (const i of range(4)) pen.dot(x - 9 + i * 6, -21.5, 3.4, '#5aa35f')
    for (const i of range(3)) flower(pen, x - 7 + i * 7, -22, nth(PETALS, seed + (i % 2)), 1.6)
  }
  pen.at(middle * 3, 2, () => bush(pen, nth(PETALS, seed + 1)), 0.85)
}

function haystack(pen: Pen) {
  pen.oval(7, 0, 23, 6, SHADOW)
  pen.inside('M-18 0Q-18-30 0-32 18-30 18 0 0 6-18 0', '#d9a648', () => pen.oval(-5, -17, 17, 20, '#f2cd6c'))
  pen.line('M-9-7l1-6m6 9v-7m7-3-1-6m-8 0 1-5M10-2v-6', '#c9923a', 1.2)
}

export function windmill(pen: Pen) {
  pen.oval(22, -2, 56, 16, SHADOW)
  pen.at(-66, -22, () => haystack(pen))
  pen.at(-88, -4, () => haystack(pen), 0.72)
  pen.inside('M-36-2-23-96h46L36-2Q0 12-36-2', darker(CREAM, 0.16), () => {
    pen.fill('M-40 10V-96H11l7 106', '#fff6e0')
    pen.line('M-40-9Q0 5 40-9', STONE, 15)
    pen.line('M-40-52Q0-42 40-52', WOOD, 3)
    pen.oval(0, -96, 30, 12, '#43305a2a')
  })
  pen.inside('M-29-94Q-24-124 0-134 24-124 29-94 0-84-29-94', darker(ROOFS[5]), () =>
    pen.oval(-10, -110, 24, 30, ROOFS[5]),
  )
  pen.box(-10, -26, 20, 31, [10, 10, 0, 0], TIMBER)
  pen.box(-7.5, -23.5, 15, 28, [8, 8, 0, 0], DOORS[0])
  for (const i of range(4)) {
    const sail = () => {
      pen.fill('M0-18h17l3-52H0z', CREAM, 1)
      pen.line('M0-18h17l3-52H0m0 13h19M0-44h18M0-31h18M9-18l1-52', WOOD, 1.3)
      pen.line('M0 0v-73', TIMBER, 3.4)
    }
    pen.at(-2, -100, sail, 1, 0.55 + (i * Math.PI) / 2)
  }
  pen.dot(-2, -100, 5.5, TIMBER)
  pen.dot(-2.5, -100.5, 2.4, AMBER)
  pen.at(-38, 4, () => bush(pen, PETALS[2]))
}
