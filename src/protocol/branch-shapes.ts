import * as z from 'zod'
import { RemoteWork } from './git.ts'
import { flag, number, text } from './shape.ts'

/** A branch or pull request that exists already, as its host found it. */
export const Found = RemoteWork.extend({
  /** It is in somebody else's fork, so nothing on it is trusted. */
  isStrangers: flag,
})
export type Found = z.infer<typeof Found>

/** Where a task begins, if not on its channel's base. */
export const TaskStart = z.object({
  /** The branch that it starts from, and that its pull request targets. */
  base: text.optional(),
  /** The branch or pull request that it continues, as that was given. */
  from: text.optional(),
  found: Found.optional(),
})
export type TaskStart = z.infer<typeof TaskStart>

/** Every name and text in it is untrusted. */
export const Issue = z.object({
  number,
  author: text,
  title: text,
  text,
  comments: z.array(z.object({ author: text, text })),
})
export type Issue = z.infer<typeof Issue>
