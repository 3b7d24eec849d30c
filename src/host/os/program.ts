import { spawn } from 'node:child_process'
import { Server } from 'node:net'
import { StringDecoder } from 'node:string_decoder'
import { tail } from '../../protocol/ends.ts'

export interface ProgramOptions {
  cwd: string
  env: NodeJS.ProcessEnv
  /** A server's listening socket becomes its standard input. */
  input?: string | Buffer | Server
  signal?: AbortSignal
  timeoutMs?: number
  /** The program is stopped once it has printed more than this. */
  maxBytes?: number
  /** Is given what it prints on either stream, as that comes. `stdout` is then not kept. */
  onOutput?(text: string): void
  /** Ends whatever the program leaves running. */
  endsChildren?: boolean
  /** It gets about a tenth of a processor that another program wants too. */
  lowPriority?: boolean
}

export interface Outcome {
  /** Null when the program was stopped. */
  code: number | null
  stdout: Buffer
  /** Its end only. */
  stderr: string
  timedOut: boolean
}

/** Node has no public way to it. */
const descriptorOf = (server: Server) => (server as Server & { _handle: { fd: number } })._handle.fd

export const STDERR_KEPT = 4000

/** Of a program's kept output. A part of a secret would not be recognised, so a line that has lost its start is left out. */
export const wholeLines = (end: string): string =>
  end.length < STDERR_KEPT - 1 ? end : end.slice(end.indexOf('\n') + 1 || end.length)

/** Time for git to remove its lock files, and for a child that outlives the program to let go of the pipes. */
const GRACE_MS = 1000
/** Linux may share the processor between sessions first, and `nice` counts only within one. */
const LOW_PRIORITY = '{ echo 10 >/proc/self/autogroup; } 2>/dev/null; exec "$(command -pv nice)" -n 10 "$@"'

/**
 * Runs a program in a session of its own: without a terminal nothing below it can prompt, and its whole
 * process group can be stopped. Rejects only when the program cannot start or `signal` aborts.
 */
export function runProgram(file: string, args: string[], options: ProgramOptions): Promise<Outcome> {
  if (options.lowPriority)
    return runProgram('/bin/sh', ['-c', LOW_PRIORITY, 'sh', file, ...args], { ...options, lowPriority: false })
  const { cwd, env, input, signal, timeoutMs, onOutput, maxBytes = Number.POSITIVE_INFINITY } = options
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const stdin = input instanceof Server ? descriptorOf(input) : input === undefined ? 'ignore' : 'pipe'
    const child = spawn(file, args, { cwd, env, detached: true, stdio: [stdin, 'pipe', 'pipe'] })
    const timers: NodeJS.Timeout[] = []
    const chunks: Buffer[] = []
    let [size, stderr, timedOut] = [0, '', false]

    const kill = (name: NodeJS.Signals) => {
      try {
        if (child.pid) process.kill(-child.pid, name)
      } catch {
        // The group has ended already.
      }
    }
    const stop = () => {
      kill('SIGTERM')
      timers.push(setTimeout(kill, GRACE_MS, 'SIGKILL'))
    }
    const expire = () => {
      timedOut = true
      stop()
    }
    const closePipes = () => {
      child.stdout?.destroy()
      child.stderr?.destroy()
    }
    if (timeoutMs) timers.push(setTimeout(expire, timeoutMs))
    signal?.addEventListener('abort', stop)

    if (!(input instanceof Server)) child.stdin?.on('error', () => {}).end(input)
    const decoder = new StringDecoder()
    child.stdout?.on('data', (chunk: Buffer) => {
      if (size > maxBytes) return
      if (onOutput) onOutput(decoder.write(chunk))
      else chunks.push(chunk)
      size += chunk.length
      if (size > maxBytes) stop()
    })
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      onOutput?.(text)
      stderr = tail(stderr + text, STDERR_KEPT)
    })
    child.on('error', reject)
    // setImmediate lets output that is already in the pipe be read first, however late the timer fires.
    child.on('exit', () => timers.push(setTimeout(() => setImmediate(closePipes), GRACE_MS)))
    child.on('close', (code) => {
      if (options.endsChildren || timedOut || signal?.aborted) kill('SIGKILL')
      timers.forEach(clearTimeout)
      signal?.removeEventListener('abort', stop)
      if (signal?.aborted) reject(signal.reason)
      else resolve({ code, stdout: Buffer.concat(chunks), stderr, timedOut })
    })
  })
}

/** An environment in which the system's own tools are found, however bare the PATH. */
export const withSystemPath = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  PATH: ['/usr/bin', '/bin', env.PATH].filter(Boolean).join(':'),
})
