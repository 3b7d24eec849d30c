import { constants, openSync, writeSync } from 'node:fs'
import { constants as system } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { type IPty, spawn } from '@lydell/node-pty'
import type { ChildExit, ChildSpec } from '../../protocol/keeper.ts'
import { DEFAULT_SIZE, type Size } from '../../protocol/terminal.ts'

/** The program is made to wait while this much of its output has not been drawn. */
const MAX_UNDRAWN_LENGTH = 256_000
/** A program that has left this much unread is not listening. */
const MAX_UNREAD_BYTES = 16_000_000
const RETRY_MS = 2

const signalName = (signal: number) => Object.entries(system.signals).find(([, number]) => number === signal)?.[0]

export type Pty = ReturnType<typeof startPty>

/** `draw` resolves when it has dealt with a piece of output. */
export function startPty({ command, args, cwd, env }: ChildSpec, draw: (output: string) => Promise<void>) {
  const options = { name: 'xterm-256color', cwd, env, ...DEFAULT_SIZE }
  const pty = spawn(command, args, options) as IPty & { fd: number; ptsName: string }
  // Without this, Node 20 loses the last output of a program that ends.
  openSync(pty.ptsName, constants.O_RDWR | constants.O_NOCTTY)
  let [undrawn, unread, open] = [0, 0, true]
  let typing = Promise.resolve()

  pty.onData((output) => {
    undrawn += output.length
    if (undrawn > MAX_UNDRAWN_LENGTH) pty.pause()
    void draw(output).then(() => {
      undrawn -= output.length
      if (undrawn <= MAX_UNDRAWN_LENGTH) pty.resume()
    })
  })

  /** node-pty's own write blocks the process, for ever if the program is itself waiting for its output to be read. */
  async function write(bytes: Buffer) {
    for (let done = 0; open && done < bytes.length; ) {
      try {
        done += writeSync(pty.fd, bytes, done)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break
        await sleep(RETRY_MS)
      }
    }
    unread -= bytes.length
  }

  return {
    pid: pty.pid,
    exited: new Promise<ChildExit['status']>((resolve) =>
      pty.onExit(({ exitCode, signal }) => {
        open = false
        resolve(signal ? (signalName(signal) ?? `signal ${signal}`) : exitCode)
      }),
    ),
    type(text: string) {
      if (unread > MAX_UNREAD_BYTES) return
      const bytes = Buffer.from(text)
      unread += bytes.length
      typing = typing.then(() => write(bytes))
    },
    /** Resolves when all that has been typed so far is with the program. */
    typed: () => typing,
    hangUp() {
      if (open) pty.kill('SIGHUP')
    },
    resize({ cols, rows }: Size) {
      if (open) pty.resize(cols, rows)
    },
  }
}
