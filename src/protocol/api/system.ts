import * as z from 'zod'
import { TeamStatus } from '../team-shapes.ts'
import { call } from './call.ts'

export const system = {
  status: call(z.object({ url: z.string(), pid: z.number(), version: z.string(), team: TeamStatus.nullable() })),
  /** Makes this machine reload which hub it has joined and what it has approved. */
  reload: call(z.null()),
  /** A one-time sign-in link to a throwaway demo, which is started if need be and ends with this Thorp. */
  demo: call(z.object({ url: z.string() })),
  /** Stops Thorp; `all` first stops every run, with its work saved. */
  down: call(z.null()).input(z.object({ all: z.boolean().default(false) })),
}
