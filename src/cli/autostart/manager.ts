import { execa } from 'execa'
import { ProblemError } from '../../protocol/problem.ts'

/** One service of the system's service manager, which runs a shell script as the user. */
export interface Manager {
  kind: 'systemd' | 'launchd'
  /** What the manager's own commands call the service. */
  name: string
  file: string
  definition(script: string): string
  /** Throws unless the manager can be reached. */
  check(): Promise<unknown>
  /** Starts it afresh from its file, now and at each login. */
  start(): Promise<void>
  /** Stops it, and keeps it from starting again. */
  stop(): Promise<void>
  /** The process that it runs, if any. */
  pid(): Promise<number | null>
}

export async function run(program: string, ...args: string[]): Promise<string> {
  const { failed, stdout, stderr, shortMessage } = await execa(program, args, { reject: false })
  if (failed) throw new ProblemError('serviceFailed', { command: [program, ...args].join(' ') }, stderr || shortMessage)
  return stdout
}

export const succeeds = (call: Promise<unknown>) =>
  call.then(
    () => true,
    () => false,
  )
