import { chance } from '../chance.ts'
import { type Point, range } from '../geometry.ts'
import { craftAt, type Part } from '../scene.ts'
import type { Walker } from '../walk.ts'
import { lookOf } from './creature.ts'
import { bench } from './furniture.ts'
import type { Pen } from './pen.ts'
import { type Action, BEATS, companion, figure, gesture } from './poses.ts'
import type { Stamp } from './sprites.ts'

/** A buddy on stage. */
export interface Actor extends Part {
  walker: Walker
}

const FRAMES = {
  low: { x: -38, y: -80, w: 78, h: 89 },
  busy: { x: -42, y: -100, w: 100, h: 124 },
  small: { x: -15, y: -32, w: 30, h: 37 },
}
const COMPANIONS = [
  { x: -37, y: -7 },
  { x: -47, y: 14 },
  { x: 47, y: 16 },
  { x: -51, y: -18 },
]

interface Lighting {
  stamp: Stamp
  /** Device pixels per unit, and how much larger that is than the sprites were made. */
  scale: number
  stretch: number
  dusk: boolean
  /** Milliseconds. It stands still when motion is reduced. */
  time: number
}

function wash(pen: Pen, colour: string, operation: GlobalCompositeOperation = 'source-atop') {
  pen.context.globalCompositeOperation = operation
  pen.box(-60, -110, 120, 140, 0, colour)
  pen.context.globalCompositeOperation = 'source-over'
}

/** A buddy and its sub-agents, with its feet at a device pixel. `seed` is its project's. */
export function drawActor(on: Pen, actor: Actor, action: Action, at: Point, seed: number, lighting: Lighting) {
  const { stamp, scale, stretch, dusk, time } = lighting
  const { provider, state } = actor.buddy
  const seq = actor.buddy.look ?? actor.buddy.seq
  const [frames, ms] = BEATS[action]
  const beat = Math.floor(time / ms) + Math.floor(chance(seq) * 12)
  const walks = actor.walker.speed > 0
  const craft = actor.atBench && !walks ? craftAt(seed, actor.seat) : null

  const draw = (pen: Pen) => {
    const look = lookOf(seq)
    figure(pen, look, provider, action, beat % frames)
    if (action === 'unknown') {
      wash(pen, '#e6e8ee80')
      wash(pen, '#00000048', 'destination-out')
    }
    if (craft) bench(pen, craft, action === craft)
    gesture(pen, look, action, beat % frames)
    if (dusk) wash(pen, '#3a2a5520')
  }
  const key = `${seq} ${provider} ${action} ${beat % frames} ${craft}`
  stamp(on, at.x, at.y, key, walks ? FRAMES.low : FRAMES.busy, draw, stretch)

  COMPANIONS.slice(0, state.subagents.length).forEach(({ x, y }, i) => {
    const hop = (beat + i) % 4 === 0 ? 1 : 0
    const small = (pen: Pen) => companion(pen, lookOf(seq), hop)
    stamp(on, at.x + x * scale, at.y + y * scale, `${seq} small ${hop}`, FRAMES.small, small, stretch)
  })
}

/** Rises from a chimney while someone there works. */
export function drawSmoke(on: Pen, at: Point, { scale, dusk, time }: Lighting) {
  for (const i of range(3)) {
    const age = (time / 4500 + i / 3) % 1
    on.context.globalAlpha = Math.min(age * 6, 1 - age) * (dusk ? 0.35 : 0.9)
    on.dot(
      at.x + (age * age * 20 + Math.sin(age * 7) * 3) * scale,
      at.y - age * 36 * scale,
      (3.5 + age * 8) * scale,
      '#ffffff',
    )
  }
  on.context.globalAlpha = 1
}
