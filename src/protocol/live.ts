export type * from './live-shapes.ts'

/**
 * Clients open a WebSocket here with the subprotocols `thorp` and `bearer.TOKEN`.
 * To resume, they add `?epoch=E&after=N` from the last frame that they applied.
 */
export const LIVE_PATH = '/api/live'

/** The hub sends a frame at least this often. A socket that is silent for twice as long is dead. */
export const HEARTBEAT_MS = 15_000
