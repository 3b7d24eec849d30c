import type { Buddy } from './village-shapes.ts'

export type * from './village-shapes.ts'

export const abilities = ['history', 'message', 'answer', 'terminal', 'interrupt', 'stop', 'resume'] as const

/** The permission modes of a terminal session: asking, editing unasked, or whatever the CLI's own settings say. */
export const terminalModes = ['ask', 'edit', 'own'] as const

/** How long a session that has ended stays in the village and in a plain list. */
export const LINGER_MS = 60 * 60_000

export const isPresent = ({ state }: Buddy, now: number): boolean =>
  state.status !== 'done' || now - state.since < LINGER_MS
