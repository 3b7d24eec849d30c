import type { Actor } from './art/actor.ts'
import { type Action, BEATS } from './art/poses.ts'
import type { Scene } from './scene.ts'
import { advance, sendTo, standAt } from './walk.ts'

/** Sends each to its place. A newcomer steps out of its cottage; those whose land has moved are carried with it. */
export function direct(actors: Map<string, Actor>, scene: Scene, walking: boolean): Map<string, Actor> {
  return new Map(
    [...scene.parts].map(([id, part]) => {
      const { plot, trail } = part
      const before = actors.get(id)
      const carried = before && (before.plot?.x !== plot?.x || before.plot?.y !== plot?.y)
      const from = before?.walker ?? standAt(plot ? [...plot.road, ...plot.indoors] : trail)
      return [id, { ...part, walker: walking && !carried ? sendTo(from, trail) : standAt(trail) }]
    }),
  )
}

/** Null for one that is out of sight. */
export function actionOf({ walker, pose }: Actor): Action | null {
  if (walker.speed) return walker.facing < 0 ? 'left' : 'right'
  return pose === 'indoors' ? null : pose
}

/** Moves the walkers on, and gives the milliseconds that a frame may last: 0 while anyone walks. */
export function step(actors: Map<string, Actor>, seconds: number): number {
  let beat = Number.POSITIVE_INFINITY
  for (const actor of actors.values()) {
    advance(actor.walker, seconds)
    const action = actionOf(actor)
    if (actor.walker.speed) beat = 0
    else if (action && BEATS[action][0] > 1) beat = Math.min(beat, BEATS[action][1])
  }
  return beat
}
