import { oc } from '@orpc/contract'
import * as z from 'zod'
import { id } from '../schemas.ts'

/** A call that answers with this shape. */
export const call = <Output extends z.ZodType>(output: Output) => oc.output(output)

/** A change that would stop runs is refused with the problem `confirmStop` unless this is true. */
export const stopRuns = z.boolean().default(false)

/** One of the caller's machines, by name or id. Default: the one that they call from, or else the first that is connected. */
export const host = id.optional()
