import { oc, type } from '@orpc/contract'
import * as z from 'zod'
import { id } from '../schemas.ts'

export const call = <Output>() => oc.output(type<Output, Output>((value) => value))

/** A change that would stop runs is refused with the problem `confirmStop` unless this is true. */
export const stopRuns = z.boolean().default(false)

/** One of the caller's machines, by name or id. Default: the one that they call from, or else the first that is connected. */
export const host = id.optional()
