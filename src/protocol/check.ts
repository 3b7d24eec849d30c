import type { TaskCheck } from './check-shapes.ts'
import type { Task } from './task-shapes.ts'

/** A result applies only to the commit that was checked. */
export function checkOf({ check, change }: Pick<Task, 'check' | 'change'>): 'none' | 'running' | 'passed' | 'failed' {
  if (!check || check.state === 'waiting') return 'none'
  return check.state === 'running' || check.commit === change?.saved ? check.state : 'none'
}

export const lacksSandbox = ({ problem }: TaskCheck): boolean => problem?.code.startsWith('sandbox') ?? false
