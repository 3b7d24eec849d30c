import type { StoredWorktree } from './storage-shapes.ts'

export type * from './storage-shapes.ts'

export const bytesOf = (worktrees: StoredWorktree[]): number =>
  worktrees.reduce((all, { bytes }) => all + (bytes ?? 0), 0)
