import { useLocation } from 'wouter'
import { areAlternatives } from '../../../protocol/comparison.ts'
import { awaitsReview, type Task } from '../../../protocol/task.ts'
import { reviewPath } from '../../addresses.ts'
import { useFilteredTasks } from './filters.tsx'

/** Where a task stands among those that wait for a review, and the ways to the others. */
export function useQueue(task: Task) {
  const [, navigate] = useLocation()
  const { tasks, query } = useFilteredTasks()
  const others = tasks.filter((other) => other.id !== task.id && !areAlternatives(other, task) && awaitsReview(other))
  const before = others.filter(({ seq }) => seq < task.seq)
  const board = `/board${query}`
  const go = (to?: Task) => navigate(to ? reviewPath(to.id) + query : board, { replace: true })
  return {
    board,
    place: awaitsReview(task) && { place: before.length + 1, total: others.length + 1 },
    go,
    next: () => go(others[before.length] ?? others[0]),
    previous: () => go(before.at(-1) ?? others.at(-1)),
    leave: () => go(),
  }
}
