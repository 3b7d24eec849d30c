import { between, distance, lengthOf, type Point } from './geometry.ts'
import type { Trail } from './plot.ts'

/**
 * Every trail starts on the square, so the way between two places is back along one trail to where they part,
 * and on along the other. That holds in the middle of a walk too.
 */
export interface Walker {
  at: Point
  /** The trail from the square to the point that it is heading for. */
  behind: Trail
  goal: Trail
  /** How many points `behind` and `goal` start with in common. */
  shared: number
  /** World units a second; 0 once it has arrived. */
  speed: number
  facing: -1 | 1
}

const STROLL = 120
/** A long way is walked faster, so that the picture never lags far behind the state. */
const LONGEST_SECONDS = 5

export function standAt(goal: Trail): Walker {
  return { at: goal.at(-1) ?? { x: 0, y: 0 }, behind: [...goal], goal, shared: goal.length, speed: 0, facing: 1 }
}

function common(a: Trail, b: Trail) {
  const parting = a.findIndex((point, i) => point.x !== b[i]?.x || point.y !== b[i]?.y)
  return parting < 0 ? a.length : parting
}

export function sendTo(walker: Walker, goal: Trail): Walker {
  if (goal.length === walker.goal.length && common(goal, walker.goal) === goal.length) return walker
  const shared = common(walker.behind, goal)
  const way = [walker.at, ...walker.behind.slice(Math.max(0, shared - 1)).reverse(), ...goal.slice(shared)]
  return { ...walker, goal, shared, speed: Math.max(STROLL, lengthOf(way) / LONGEST_SECONDS) }
}

/** Changes the walker in place: this runs for every buddy in every frame. */
export function advance(walker: Walker, seconds: number) {
  const { behind, goal } = walker
  for (let left = walker.speed * seconds; left > 0; ) {
    const next = behind.at(-1) ?? walker.at
    const gap = distance(walker.at, next)
    if (Math.abs(next.x - walker.at.x) > gap / 3) walker.facing = next.x < walker.at.x ? -1 : 1
    walker.at = gap > left ? between(walker.at, next, left / gap) : next
    left -= gap
    if (left < 0) return
    const onward = goal[walker.shared]
    if (behind.length > walker.shared) behind.pop()
    else if (onward) walker.shared = behind.push(onward)
    else {
      walker.speed = 0
      return
    }
  }
}
