import * as z from 'zod'
import { ProviderId } from './provider-shapes.ts'
import { number, text, time } from './shape.ts'

/** One of a subscription's usage limits, such as the five-hour one. */
export const UsageWindow = z.object({
  minutes: number,
  /** From 0 to 1. */
  left: number.min(0).max(1),
  resetsAt: time.nullable(),
})
export type UsageWindow = z.infer<typeof UsageWindow>

/** What is left of the subscription that a CLI is signed in to, as it last reported in a run. */
export const Allowance = z.object({ hostId: text, provider: ProviderId, at: time, windows: z.array(UsageWindow) })
export type Allowance = z.infer<typeof Allowance>
