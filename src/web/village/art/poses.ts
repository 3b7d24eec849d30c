import type { ProviderId } from '../../../protocol/provider.ts'
import { nth } from '../chance.ts'
import { range } from '../geometry.ts'
import type { Pose } from '../scene.ts'
import { creature, type Look, type Mood, outlineOf, providerMark } from './creature.ts'
import { AMBER, CREAM, darker, type Pen, SHADOW, TIMBER } from './pen.ts'

export type Action = Exclude<Pose, 'indoors'> | 'left' | 'right'

/** For each action: how many drawings it has, and for how many milliseconds each is shown. */
export const BEATS: Record<Action, [frames: number, ms: number]> = {
  hammer: [4, 125],
  type: [4, 125],
  left: [4, 125],
  right: [4, 125],
  wait: [2, 375],
  error: [2, 375],
  rest: [3, 750],
  unknown: [1, 750],
  home: [1, 750],
}

const MOODS: Partial<Record<Action, Mood>> = {
  hammer: 'intent',
  type: 'intent',
  wait: 'calling',
  error: 'sad',
  rest: 'asleep',
  unknown: 'blank',
}

function limb(pen: Pen, look: Look, shape: string, width = 7) {
  pen.line(shape, outlineOf(look), width + 2.4)
  pen.line(shape, look.coat, width)
}

function hammer(pen: Pen, look: Look, frame: number) {
  const swing = () => {
    pen.line('M0 2v-19', darker(TIMBER, 0.1), 3.2)
    pen.box(-8, -25, 16, 9.5, 2.5, '#5d6273')
    pen.box(-8, -25, 16, 4, 2, '#9aa2b4')
    limb(pen, look, 'M0 0h0')
  }
  const [x, y] = [nth([look.half - 3, look.half - 1, 7, 15], frame), nth([-21, -26, -11, -14], frame)]
  pen.at(x, y, swing, 1, nth([0.45, 0.15, 1.4, 0.9], frame))
  if (frame === 2) pen.line('M38-15l5-3M39-8l6 0M35-24l2-4', '#ffe27a', 2.2)
}

function cloud(pen: Pen, frame: number) {
  for (const i of range(4)) pen.line(`M${i * 10 - 15} ${10 + ((i + frame) % 2) * 6}l-1.5 4`, '#5f9fe0', 2)
  pen.line('M-15 1h30', '#4e5368', 15)
  pen.line('M-7-6h0M8-4h0', '#4e5368', 21)
  pen.line('M-16-1h0M-8-8h0M6-7h0', '#727993', 12)
  pen.fill('M2 0-5 11h5l-2 9 9-13H2l3-7z', frame ? '#ffe27a' : AMBER, 1)
}

function token(pen: Pen, colour: string, glyph: string, ink: string) {
  pen.dot(0, 0, 11.5, ink === CREAM ? CREAM : ink)
  pen.dot(0, 0, 10, colour)
  pen.line(glyph, ink, 2.5)
}

/** What is drawn over a bench: hands and tools, and the signs above a buddy's head. */
export function gesture(pen: Pen, look: Look, action: Action, frame: number) {
  const { half, height } = look
  if (action === 'hammer') hammer(pen, look, frame)
  if (action === 'type') {
    pen.pair((side) => limb(pen, look, `M18 ${(frame + (side > 0 ? 1 : 0)) % 2 ? -12 : -7}h0`))
    pen.box(half - 2, -height - 9, 25, 14, [7, 7, 7, 1], CREAM)
    for (const i of range(3))
      pen.dot(half + 4.5 + i * 6, -height - (i === frame ? 3.4 : 2), 1.9, i === frame ? '#35876a' : '#b9c4b4')
  }
  if (action === 'error') pen.at(0, -height - 26, () => cloud(pen, frame))
  if (action === 'unknown')
    pen.at(0, -height - 19, () => token(pen, CREAM, 'M-3.4-3a3.5 3.5 0 1 1 4.8 3.2Q0 .8 0 2M0 5.8h0', '#6b6f80'))
  if (action === 'home') pen.at(-half - 1, -height + 4, () => token(pen, '#35876a', 'M-4.5.5-1 4l5.5-7.5', CREAM), 0.8)
  if (action !== 'rest') return
  for (const i of range(frame + 1)) {
    const snore = () => {
      pen.line('M-3-3h6l-6 6h6', '#4a6a8a', 4)
      pen.line('M-3-3h6l-6 6h6', CREAM, 1.8)
    }
    pen.at(half - 2 + i * 7, -height + 4 - i * 9, snore, 0.7 + i * 0.2)
  }
}

/** A whole buddy on the origin. */
export function figure(pen: Pen, look: Look, provider: ProviderId, action: Action, frame: number) {
  const { half, height } = look
  const way = { left: -1, right: 1 }[action as string] ?? 0
  const sits = action === 'rest' || action === 'home'
  const stride = way ? nth([1, 0, -1, 0], frame) : 0
  const lift = sits ? 0 : 3 + (way ? (frame % 2) * 3.5 : action === 'hammer' && frame < 2 ? 1.5 : 0)
  pen.oval(4, 0, half + 1, 6.5, SHADOW)
  if (!sits) pen.pair((side) => pen.oval(9 + stride * 3, -2 - Math.max(0, stride * side) * 3, 6, 4, outlineOf(look)))

  const body = () => {
    if (action === 'rest') pen.context.scale(1 + frame * 0.012, 0.94 + frame * 0.018)
    if (action === 'wait') {
      const wave = () => {
        limb(pen, look, 'M0 0Q9-8 9-25')
        limb(pen, look, 'M9-29l-4-6m4 6v-8m0 8 4.5-6M9-27l-6.5-1', 3)
        pen.dot(9, -28, 5.2, look.coat)
      }
      pen.at(half - 5, -22, wave, 1, frame ? 0.26 : 0)
    }
    const gaze = { x: way * 5 + ({ hammer: 3, wait: -2 }[action as string] ?? 0), y: action === 'error' ? 2 : 0 }
    creature(pen, look, MOODS[action] ?? 'glad', gaze, action !== 'home')
    pen.pair((side) => {
      const busy = action === 'type' || (side > 0 && (action === 'hammer' || action === 'wait'))
      if (!busy) limb(pen, look, `M${half - 1} -17l${sits ? -2 : 2} ${4 + stride * side * 2}`, 5.5)
    })
    if (action === 'home') {
      pen.fill(`M-16 ${8 - height}q3-19 20-17 16 2 22 18l-9-5 0 4z`, '#6b7fc9', 1)
      pen.line(`M-16 ${9 - height}q16-6 32 0`, CREAM, 5)
      pen.dot(26, 10 - height, 4, CREAM)
    }
    pen.dot(half * 0.5, -9, 6.4, CREAM)
    pen.at(half * 0.5, -9, () => providerMark(pen, provider), 0.7)
  }
  pen.at(0, -lift, body, 1, stride * 0.06)
  if (sits) pen.pair(() => limb(pen, look, 'M8 1.5l3-1', 6))
}

/** A sub-agent: a chick in its parent's colour. */
export function companion(pen: Pen, look: Look, frame: number) {
  pen.oval(2, 0, 10, 3, SHADOW)
  const small = { ...look, half: 24, height: 43, shoulder: 0.58, wears: -1 }
  pen.at(0, frame ? -3 : 0, () => creature(pen, small, 'glad'), 0.4)
}
