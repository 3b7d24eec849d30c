import * as z from 'zod'
import { flag, text, time, typed } from './shape.ts'

/** What one "Allow for this task" covers. */
export const Scope = z.discriminatedUnion('type', [
  typed('host', { host: text }),
  /** The folder and everything below it. */
  typed('folder', { folder: text, access: z.enum(['read', 'write']) }),
  typed('tool', { name: text }),
  /** In the task's own folder. */
  typed('edits', {}),
  /**
   * This exact command or, unless `exact`, any single command that starts with it. `outside` allows it outside the
   * sandbox.
   */
  typed('command', { command: text, exact: flag, outside: flag }),
])
export type Scope = z.infer<typeof Scope>

/** A person's answer to every request of a kind, until the task ends. */
export const Grant = z.object({
  id: text,
  scope: Scope,
  /** The name of the person who gave it. */
  by: text,
  /** It applies only to this owner's agents on this host, since other people's agents may work on the same task. */
  ownerId: text,
  hostId: text,
  at: time,
})
export type Grant = z.infer<typeof Grant>
