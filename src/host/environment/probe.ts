import { runProgram } from '../os/program.ts'
import type { Env } from './child-env.ts'

/** Runs a short command and gives what it printed, whether it succeeds, fails or runs out of time. */
export async function probe(command: string, args: string[], env: Env, timeoutMs = 20_000) {
  try {
    const { code, stdout, stderr, timedOut } = await runProgram(command, args, {
      cwd: '/',
      env,
      timeoutMs,
      maxBytes: 1e6,
    })
    const cause = timedOut ? `No answer within ${timeoutMs / 1000} seconds.` : ''
    return { ok: code === 0 && !timedOut, stdout: stdout.toString(), stderr: stderr + cause }
  } catch (error) {
    return { ok: false, stdout: '', stderr: (error as Error).message }
  }
}
