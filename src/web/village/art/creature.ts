import type { ProviderId } from '../../../protocol/provider.ts'
import { chance, nth } from '../chance.ts'
import { flower } from './nature.ts'
import { AMBER, CREAM, darker, INK, lighter, type Pen, TIMBER } from './pen.ts'

/** Each feature goes round its list at its own pace, so buddies that arrive together differ in all of them. */
const COATS = '#f79a6b #8fb8f2 #ffd564 #c3a2ee #f79fb8 #6fd0c4 #f6ead6 #ee7b74 #9aa3ee #d9a273 #b4c2d2'.split(' ') as [
  string,
]
const TRIMS = ['#3f8a66', '#d9503f', '#476fb8', '#f2b33f'] as const
/** Half the width, the height, and how square the shoulders are. */
const SHAPES = [
  [24, 44, 0.58],
  [22, 49, 0.66],
  [27, 41, 0.56],
  [25, 48, 0.36],
  [23, 43, 0.82],
] as const

export interface Look {
  coat: string
  trim: string
  half: number
  height: number
  shoulder: number
  ears: number
  wears: number
}

export function lookOf(seq: number): Look {
  const [half, height, shoulder] = nth<readonly [number, number, number]>(SHAPES, seq * 2)
  const trim = nth(TRIMS, chance(seq) * 4)
  return {
    coat: nth(COATS, seq),
    trim,
    half,
    height,
    shoulder,
    ears: (seq * 3 + Math.floor(seq / 7)) % 7,
    wears: (seq * 4 + Math.floor(seq / 18)) % 9,
  }
}

export const outlineOf = ({ coat }: Look) => darker(coat, 0.5)

export type Mood = 'glad' | 'intent' | 'asleep' | 'calling' | 'sad' | 'blank'

/** The origin is the top of the head. */
function ears(pen: Pen, look: Look) {
  const shapes = [
    'M5 4Q11-7 18-9q4 8 1 21',
    'M3 4Q1-20 10-20q9 1 3 26',
    'M8 3a7.5 7.5 0 1 1 11 9',
    '',
    'M13 3Q30 0 30 20q-9 5-13-8',
    'M7 3Q9-6 15-8q1 6-1 14',
  ]
  const shape = shapes[look.ears]
  if (shape === undefined) {
    pen.line('M0 2q0-6 2-9', '#3f8a56', 2)
    pen.fill('M2-6q1-9 11-8-1 9-11 8M1-5q-9 1-10-7 9-1 10 7', '#4fa862', 1)
    return
  }
  pen.pair(() => {
    if (!shape) {
      pen.line('M6 3q1-8 6-11', outlineOf(look), 1.6)
      pen.dot(12.5, -9, 3.4, look.trim)
      return
    }
    pen.line(shape, outlineOf(look), 2.6)
    pen.fill(shape, look.ears === 5 ? CREAM : darker(look.coat, look.ears === 4 ? 0.2 : 0.03))
    const inner = ['M15.5-2 15 4', 'M9.5-13 8.5-2', 'M15.5 2.5v1'][look.ears]
    if (inner) pen.line(inner, '#f58f9b', look.ears === 2 ? 6 : 3.6)
  })
}

/** The origin is between the eyes. */
function face(pen: Pen, mood: Mood) {
  pen.pair((side) => {
    pen.oval(14.5, 5.5, 4, 2.6, '#f2566a55')
    if (mood === 'asleep') return pen.line('M5.5 0q3 3.4 6.4 0', INK, 1.8)
    pen.oval(8.6, 0, 2.9, mood === 'intent' ? 3.1 : 3.7, INK)
    pen.dot(8.6 - side * 0.9, -1.3, 1.15, '#ffffff')
    if (mood === 'sad') pen.line('M6-7.5l6 2.4', INK, 1.4)
  })
  if (mood === 'calling') {
    pen.inside('M-3.6 4h7.2a3.6 5 0 0 1-7.2 0', INK, () => pen.dot(0, 9.4, 2.8, '#f58f9b'))
  } else {
    const mouth = { sad: 'M-3 7.5q3-3.4 6 0', blank: 'M-2 6h4' }[mood as string] ?? 'M-3 4.4q3 3.4 6 0'
    pen.line(mouth, INK, 1.5)
  }
}

/** The origin is the top of the head. */
function hat(pen: Pen, { wears, trim }: Look) {
  if (wears === 1) {
    pen.oval(0, 5, 24, 6, '#c99a48')
    pen.oval(0, 3.6, 24, 5.6, '#f5d68a')
    pen.inside('M-12 4q0-14 12-14T12 4Q0 8-12 4', '#f5d68a', () => pen.line('M-13 1Q0 6 13 1', trim, 4))
  } else if (wears === 3) {
    pen.dot(0, -10, 4.4, CREAM)
    pen.fill('M-16 8Q-15-8 0-8T16 8z', trim)
    pen.line('M-16 8.5Q0 3 16 8.5', lighter(trim, 0.4), 5.5)
  } else if (wears === 4) flower(pen, 13, 6, CREAM, 4)
  else if (wears === 6) {
    const bow = () => {
      pen.pair(() => pen.fill('M0 0 8-4.5v9z', trim, 3))
      pen.dot(0, 0, 2.8, darker(trim, 0.25))
    }
    pen.at(-10, 3, bow, 1, -0.4)
  } else if (wears === 8) {
    pen.fill('M-21 7Q-17-11 0-11T21 7Q0 12-21 7', '#e4604a', 2)
    pen.line('M-11 2h0M1-5h0M11 3h0', CREAM, 5.4)
  }
}

/** Echoes the provider's avatar, about 14 wide around the origin. Each has its own outline as well as its colour. */
export function providerMark(pen: Pen, provider: ProviderId) {
  if (provider === 'claude') {
    pen.fill('M0-4q0-4 4.4-3.8Q4.4-4 0-4', '#4b9560')
    pen.oval(0, 1, 6.6, 5.6, '#e5864e')
    pen.line('M-2.4 0v.8m4.8-.8v.8', '#43200e', 1.4)
  } else if (provider === 'codex') {
    pen.fill('M-5.5-6-2-4.2h4L5.5-6v7q0 5-5.5 5T-5.5 1z', '#5c88cc', 1)
    pen.line('M-2.4-.3h0m4.8 0h0', '#f4f7fd', 4.4)
    pen.line('M-2.2-.3h0m4.4 0h0', '#172a4a', 2)
    pen.fill('M-1 2h2L0 3.8', AMBER)
  } else {
    pen.box(-3.6, -1, 7.2, 7.6, 3, '#e6d3b0')
    pen.fill('M-6.5 0Q-6-6.5 0-6.5T6.5 0Q0 2-6.5 0', '#9a62b5', 1)
    pen.line('M-3-2.5h0M2-4h0', CREAM, 2.2)
    pen.line('M-1.5 3.2v.5m3-.5v.5', '#3a2347', 1.1)
  }
}

/** Stands on the origin, without its limbs. `gaze` turns the face to the right. */
export function creature(pen: Pen, look: Look, mood: Mood, gaze = { x: 0, y: 0 }, hatted = true) {
  const { coat, trim, half, height, shoulder, wears } = look
  const [waist, reach] = [-height * 0.4, half * shoulder]
  const body = `M0 0C${half * 0.7} 0 ${half} -4 ${half} ${waist}C${half} ${-height * (0.55 + shoulder * 0.4)} ${reach} ${-height} 0 ${-height}S${-half} ${-height * (0.55 + shoulder * 0.4)} ${-half} ${waist}C${-half} -4 ${-half * 0.7} 0 0 0`
  pen.at(0, -height, () => ears(pen, look))
  pen.line(body, outlineOf(look), 2.6)
  pen.inside(body, darker(coat, 0.14), () => {
    pen.oval(-4, -height * 0.6, half + 0.5, height * 0.54, coat)
    pen.oval(gaze.x, -4, half * 0.56, 10, lighter(coat, 0.5))
    pen.oval(-half * 0.45, -height * 0.8, 6, 3.2, lighter(coat, 0.55), -0.7)
    if (wears === 0 || wears === 5) pen.line('M-28-16Q0-5 28-16', trim, wears ? 4 : 6.5)
  })
  if (wears === 0) pen.line('M-12-11l-2 8', darker(trim, 0.12), 5.5)
  if (wears === 5) pen.fill('M-7-10H7L0-3z', trim, 2)
  pen.at(gaze.x, gaze.y - height * 0.57, () => {
    if (wears === 2) {
      pen.pair(() => {
        pen.dot(8.6, 0, 6.4, '#ffffff70')
        pen.line('M0-1l2.2 0a6.5 6.5 0 1 1 0 2', darker(TIMBER, 0.3), 1.4)
      })
    }
    face(pen, mood)
  })
  if (!hatted) return
  pen.at(0, -height, () => hat(pen, look))
  if (wears !== 7) return
  pen.line(
    `M${-half} ${-height * 0.6}C${-half} ${-height * 1.16} ${half} ${-height * 1.16} ${half} ${-height * 0.6}`,
    '#4d4a55',
    2.8,
  )
  pen.pair(() => pen.box(half - 5, -height * 0.6 - 6, 8, 15, 4, trim))
}
