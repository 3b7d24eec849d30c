import * as z from 'zod'
import { command, flag, type Methods, number, Problem, text, typed } from './shape.ts'

export const Size = z.object({
  cols: number,
  rows: number,
})
export type Size = z.infer<typeof Size>

export const ViewerMessage = z.discriminatedUnion('type', [
  /** Typing also makes this the active viewer, whose size the terminal takes. */
  typed('input', { data: text }),
  /** The size of the viewer's window. With `claim`, it becomes the active viewer. */
  typed('resize', { ...Size.shape, claim: flag.optional() }),
  /**
   * Acknowledges that the viewer has drawn this much more `data`, in UTF-16 units. A viewer that falls behind is sent
   * nothing more until it gets a new snapshot.
   */
  typed('drawn', { length: number }),
])
export type ViewerMessage = z.infer<typeof ViewerMessage>

/** The keeper answers the program's queries and leaves them out of `data`, so a viewer has nothing to answer. */
export const TerminalFrame = z.discriminatedUnion('type', [
  /** Rebuilds screen and modes on a terminal that has been reset. Comes first, and again after falling behind. */
  typed('snapshot', { ...Size.shape, data: text }),
  typed('output', { data: text }),
  typed('size', Size.shape),
  /** Sent by the hub every HEARTBEAT_MS. */
  typed('heartbeat', {}),
  /** The last frame: the session has ended, or with a problem, cannot be shown. Without it, a viewer reconnects. */
  typed('ended', { problem: Problem.optional() }),
])
export type TerminalFrame = z.infer<typeof TerminalFrame>

/** Hub to host. The commands of one viewer take effect in the order given. */
export const terminalCommands = {
  openTerminal: command({ takes: Size.extend({ viewerId: text, sessionId: text }) }),
  tellTerminal: command({ takes: z.object({ viewerId: text, message: ViewerMessage }) }),
  closeTerminal: command({ takes: z.object({ viewerId: text }) }),
}
export type TerminalCommands = Methods<typeof terminalCommands>

/** Host to hub, in order. */
export const terminalCalls = {
  showTerminal: command({ takes: z.object({ viewerId: text, frame: TerminalFrame }) }),
}
export type TerminalCalls = Methods<typeof terminalCalls>
