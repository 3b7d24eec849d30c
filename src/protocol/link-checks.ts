// The other side of a link may have a bug or be of another build, so only what has the right shape gets through.
import type * as z from 'zod'
import { type Problem as Cause, errorOf } from './problem.ts'
import { type Command, type Methods, Problem, unreadable } from './shape.ts'
import type { Reader } from './wire.ts'

function reasonOf(what: string, { issues: [first] }: z.ZodError): Cause {
  return unreadable(`${[what, ...(first?.path ?? [])].join('.')}: ${first?.message}`)
}

/** What was sent, less any field that its shape lacks. If it does not fit, the error names the place. */
export function read<T>(what: string, shape: z.ZodType<T>, sent: unknown): T {
  const { data, error } = shape.safeParse(sent)
  if (error) throw errorOf(reasonOf(what, error))
  return data
}

/** Wraps this side's half of the link, so that each call's arguments are validated before it runs. */
export function checkedCalls<Shapes extends Record<string, Command>>(shapes: Shapes, local: Methods<Shapes>) {
  const checked = Object.entries(shapes).map(([name, { takes }]) => [
    name,
    async (sent: unknown) => local[name]?.(read(name, takes, sent) as never),
  ])
  return Object.fromEntries(checked) as Methods<Shapes>
}

/** Validates the other side's answers to these calls. */
export const readerOf = (shapes: Record<string, Command>): Reader => ({
  answer: (name, sent) => shapes[name] && read(name, shapes[name].gives, sent),
  problem(sent) {
    const { data, error } = Problem.safeParse(sent)
    return error ? reasonOf('problem', error) : data
  },
})
