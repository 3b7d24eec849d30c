// How work passes between a person and Thorp: taking a task over, handing it back, and adopting a session.
import * as z from 'zod'
import { DiffStat } from './git.ts'
import { flag, number, text, texts, time } from './shape.ts'

/** What a person works on a task with: its agent's terminal UI, their own shell, or an editor that they open themselves. */
export const Tool = z.enum(['terminal', 'shell', 'editor'])
export type Tool = z.infer<typeof Tool>

/** The person who has taken a task over. None of its runs starts until they hand it back. */
export const Driver = z.object({
  /** Of this take-over. */
  id: text,
  personId: text,
  /** Their last run on the task, whose agent and machine they work with. */
  runId: text,
  hostId: text,
  step: z.enum(['taking', 'driving', 'saving']),
  /** The latest sessions of the agent's terminal and of the shell. When both have ended, the task is handed back. */
  terminal: text.nullable(),
  shell: text.nullable(),
  /** Thorp cannot tell when an editor is closed, so the task then waits to be handed back. */
  editor: flag,
  since: time,
})
export type Driver = z.infer<typeof Driver>

/** What adopting a session copies from its folder. Ignored files are left out. */
export const Adoption = z.object({
  /** The top of the session's checkout. */
  folder: text,
  baseBranch: text,
  /** Made from the change, never from the conversation. Empty if there is nothing to copy. */
  title: text,
  /** The newest 100 of the commits that the base lacks. */
  commits: z.array(z.object({ id: text, subject: text, pushed: flag })),
  commitCount: number,
  /** The first 100 of the files whose changes are not committed. */
  files: texts,
  fileCount: number,
  stat: DiffStat,
  /** A fingerprint of exactly these commits and files. */
  state: text,
})
export type Adoption = z.infer<typeof Adoption>
