import type { Collision } from './collision-shapes.ts'

export type * from './collision-shapes.ts'

/** A task's collisions by their kind. */
export function collisionsOf(all: Collision[], taskId: string) {
  const own = all.filter(({ taskIds }) => taskIds.includes(taskId))
  return {
    others: own.flatMap((collision) =>
      collision.taskIds.filter((id) => id !== taskId).map((otherId) => ({ ...collision, otherId })),
    ),
    base: own.find(({ taskIds, unknown }) => taskIds.length === 1 && !unknown),
    unknown: own.find(({ unknown }) => unknown)?.unknown,
  }
}
