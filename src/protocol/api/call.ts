import { oc, type } from '@orpc/contract'
import * as z from 'zod'

export const call = <Output>() => oc.output(type<Output, Output>((value) => value))

/** A change that would stop runs is refused with the problem `confirmStop` unless this is true. */
export const stopRuns = z.boolean().default(false)
