import * as z from 'zod'
import { type Problem, type ProblemCode, problemTexts } from '../../protocol/problem.ts'

type Full<T> = T extends object ? { [Key in keyof T]-?: Full<T[Key]> } : T
type Covers<A, B> = [A, Full<A>] extends [B, Full<B>] ? true : false
type Exact<Schema, T> = [Covers<z.output<Schema>, T>, Covers<T, z.output<Schema>>] extends [true, true] ? Schema : never

/** Compiles only if the schema and the type agree, down to optional fields, which a schema would silently strip. */
export const shapeOf =
  <T>() =>
  <Schema extends z.ZodType>(schema: Schema & NoInfer<Exact<Schema, T>>) =>
    schema as z.ZodType as z.ZodType<T>

export const text = z.string()
export const texts = z.array(text)
export const number = z.number()
export const flag = z.boolean()
/** One that a date can be made of. */
export const time = number.min(0).max(Date.UTC(9999))

export const unreadable = (detail: string): Problem => ({ code: 'linkUnreadable', detail })

const isCode = (code: string): code is ProblemCode => Object.hasOwn(problemTexts, code)

export const problem = z
  .object({ code: text, params: z.record(text, z.union([text, number])).optional(), detail: text.optional() })
  .transform(
    ({ code, ...rest }): Problem =>
      isCode(code) ? { code, ...rest } : unreadable(`${code}\n${rest.detail ?? ''}`.trim()),
  )
