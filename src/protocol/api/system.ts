import * as z from 'zod'
import type { TeamStatus } from '../team.ts'

import { call } from './call.ts'

export const system = {
  status: call<{ url: string; pid: number; version: string; team: TeamStatus | null }>(),
  /** Has this machine read again which hub it has joined, and what it allows. */
  reload: call<null>(),
  /** A one-time sign-in link to a throwaway demo, which is started if need be and ends with this Thorp. */
  demo: call<{ url: string }>(),
  /** Stops Thorp; `all` first stops every run, with its work saved. */
  down: call<null>().input(z.object({ all: z.boolean().default(false) })),
}
