export type * from './pull-shapes.ts'

export const mergeMethods = ['merge', 'squash', 'rebase', 'rebase-merge', 'fast-forward-only'] as const
