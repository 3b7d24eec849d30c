// The parts that shapes are made of. A shape is a zod schema, and its type is inferred from it under the same name.
import * as z from 'zod'
import { type Problem as Cause, type ProblemCode, problemTexts } from './problem.ts'

export const text = z.string()
export const texts = z.array(text)
export const number = z.number()
export const flag = z.boolean()
/** Milliseconds since 1970, within what a date can be made of. */
export const time = number.min(0).max(Date.UTC(9999))

/** A member of a union that `type` tells apart. */
export const typed = <Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  z.object({ type: z.literal(type), ...fields })

export const unreadable = (detail: string): Cause => ({ code: 'linkUnreadable', detail })

const anyProblem = z.object({
  code: text,
  params: z.record(text, z.union([text, number])).optional(),
  /** Another program's own words, such as git's error output. Shown as plain text and never translated. */
  detail: text.optional(),
})

/** A cause kept as data, so that each reader gets it in their language. */
export const Problem = anyProblem
  // Another build may send codes for which this one has no text.
  .overwrite((sent) =>
    Object.hasOwn(problemTexts, sent.code) ? sent : unreadable(`${sent.code}\n${sent.detail ?? ''}`.trim()),
  )
  .pipe(anyProblem.extend({ code: z.enum(Object.keys(problemTexts) as ProblemCode[]) })) as z.ZodType<Cause, Cause>

/** Whatever is sent in its place is dropped. */
const nothing = z.void().catch(undefined)

export interface Command<Takes extends z.ZodType = z.ZodType, Gives extends z.ZodType = z.ZodType> {
  takes: Takes
  gives: Gives
}

/** A call over the link, in either direction. */
export const command = <Takes extends z.ZodType = typeof nothing, Gives extends z.ZodType = typeof nothing>(
  shapes: Partial<Command<Takes, Gives>>,
) => ({ takes: nothing, gives: nothing, ...shapes }) as Command<NoInfer<Takes>, NoInfer<Gives>>

export type Methods<Commands extends Record<string, Command>> = {
  [Name in keyof Commands]: (sent: z.output<Commands[Name]['takes']>) => Promise<z.output<Commands[Name]['gives']>>
}
