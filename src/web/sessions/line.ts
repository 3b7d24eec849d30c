import { useLive } from '../state/context.ts'

/** The ids of the buddies at the reader's desk, in its order. One with several requests has one place. */
export const useLine = () =>
  useLive(({ requests, me }) => [
    ...new Set(requests.flatMap(({ ownerId, sessionId }) => (ownerId === me.id && sessionId) || [])),
  ])

/** Whoever comes after `id` in the line, or else the first. */
export const nextInLine = (line: string[], id: string | null) => line[(line.indexOf(id ?? '') + 1) % line.length]
