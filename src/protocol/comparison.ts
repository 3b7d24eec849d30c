// One request to several agents, of whose tasks only the chosen one is published.
import { awaitsReview, type Task, type TaskState } from './task.ts'

interface Entry {
  id: string
  comparison?: { id: string; chosenId: string | null }
}

/** Nothing of it is pushed, since it is in a comparison and is not the chosen one. */
export const isWithheld = ({ id, comparison }: Entry): boolean => comparison !== undefined && comparison.chosenId !== id

export const isUndecided = ({ comparison }: Entry): boolean => comparison?.chosenId === null

/** At most one of the two is to be merged. */
export const areAlternatives = (a: Entry, b: Entry): boolean =>
  a.comparison !== undefined && a.comparison.id === b.comparison?.id

const URGENCY: TaskState[] = ['needs-you', 'working', 'review', 'done']

/** The tasks, with one for each undecided comparison: the first of those that are furthest from done. */
export function foldComparisons(tasks: Task[]): Task[] {
  const leads = new Map<string | undefined, Task>()
  for (const task of tasks.filter(isUndecided)) {
    const lead = leads.get(task.comparison?.id)
    if (!lead || URGENCY.indexOf(task.state) < URGENCY.indexOf(lead.state)) leads.set(task.comparison?.id, task)
  }
  return tasks.filter((task) => !isUndecided(task) || leads.get(task.comparison?.id) === task)
}

/** What waits for a review. A comparison counts once, when none of its agents is at work. */
export const readyToReview = (tasks: Task[]): Task[] => foldComparisons(tasks).filter(awaitsReview)
