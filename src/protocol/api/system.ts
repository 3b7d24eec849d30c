import * as z from 'zod'

import { call } from './call.ts'

export const system = {
  status: call<{ url: string; pid: number; version: string }>(),
  /** A one-time sign-in link to a throwaway demo, which is started if need be and ends with this Thorp. */
  demo: call<{ url: string }>(),
  /** Stops Thorp; `all` first stops every run, with its work saved. */
  down: call<null>().input(z.object({ all: z.boolean().default(false) })),
}
