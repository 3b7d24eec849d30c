import { spawn } from 'node:child_process'

export interface Probe {
  ok: boolean
  stdout: string
  stderr: string
}

/**
 * Runs a short command and gives what it printed, whether it succeeds, fails or runs out of time.
 * It gets a session of its own, so that an interactive shell cannot take Thorp's terminal.
 */
export function probe(
  command: string,
  args: string[],
  env: Record<string, string>,
  timeoutMs = 20_000,
): Promise<Probe> {
  return new Promise((resolve) => {
    const child = spawn(command, args, { env, cwd: '/', detached: true, stdio: ['ignore', 'pipe', 'pipe'] })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (piece: string) => {
        output[name] = (output[name] + piece).slice(-100_000)
      })
    }
    const timer = setTimeout(() => {
      if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL')
      finish(false, `No answer within ${timeoutMs / 1000} seconds.`)
    }, timeoutMs)
    function finish(ok: boolean, cause = '') {
      clearTimeout(timer)
      child.stdout.destroy()
      child.stderr.destroy()
      resolve({ ok, stdout: output.stdout, stderr: output.stderr + cause })
    }
    child.on('error', (error) => finish(false, error.message)).on('close', (code) => finish(code === 0))
  })
}
