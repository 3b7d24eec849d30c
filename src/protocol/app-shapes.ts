import * as z from 'zod'
import { command, flag, number, text, texts } from './shape.ts'

/** A task's app, as its channel's dev command runs it. */
export const App = z.object({
  /** `starting` lasts until it listens on its port. `exited` means that it ended without being stopped. */
  state: z.enum(['starting', 'running', 'exited']),
  /** On the loopback address of its machine. */
  port: number.int().min(1).max(65_535),
})
export type App = z.infer<typeof App>

export const appCommands = {
  /** Does nothing if the task's app is already running. `own` is true if the host's owner set the command. */
  startApp: command({
    takes: z.object({
      taskId: text,
      worktree: text,
      channel: text,
      command: text,
      own: flag,
      policy: z.object({ hosts: texts, folders: texts }),
    }),
  }),
  stopApp: command({ takes: z.object({ taskId: text }) }),
  /** The end of what it has printed. */
  appLog: command({ takes: z.object({ taskId: text }), gives: text }),
}

export const appCalls = {
  /** Null once it has been stopped. */
  appChanged: command({ takes: z.object({ taskId: text, app: App.nullable() }) }),
}
