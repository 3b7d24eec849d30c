import * as z from 'zod'
import { Finding } from './git.ts'
import { Scope } from './grant-shapes.ts'
import { Subject } from './session-events.ts'
import { command, Problem, text } from './shape.ts'

/** What a machine would do for a hub beyond the sandbox, in the machine's own words. */
export const Asked = z.object({
  /** Each is one sentence. Its detail is a command, or a list with one item on each line. */
  asks: z.array(Problem),
  /** The step that an agent asks for. */
  subject: Subject.optional(),
  /** Why a push was held. */
  findings: z.array(Finding).optional(),
  /** What confirming it for its task would cover, if that can be done. */
  scope: Scope.optional(),
  /** Set for a question that nothing waits for, and that is asked once. */
  question: z.enum(['setup', 'trust']).optional(),
})
export type Asked = z.infer<typeof Asked>

/** Something that waits on a joined machine for its owner, with the hub's own ids of what it is for. */
export const Confirmation = Asked.extend({
  id: text,
  runId: text.optional(),
  taskId: text.optional(),
  sessionId: text.optional(),
})
export type Confirmation = z.infer<typeof Confirmation>

export interface Decision {
  approved: boolean
  /** It also covers the like of it in its task. */
  forTask?: boolean
}

export const confirmationCommands = {
  /** Takes back the command that waits for this confirmation, which then fails. No command can confirm one. */
  withdraw: command({ takes: z.object({ id: text }) }),
}

export const confirmationCalls = {
  /** All that now waits on this machine for its owner. */
  confirming: command({ takes: z.object({ confirmations: z.array(Confirmation).max(100) }) }),
}
