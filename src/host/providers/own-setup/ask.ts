import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { errorOf } from '../../../protocol/problem.ts'
import { problemOf } from '../failures.ts'
import { type Json, parseObject } from '../json.ts'
import type { Cli, Product } from '../provider.ts'

const LIMIT_MS = 30_000

/**
 * Starts a CLI only to ask it something, and ends it. `converse` gets the way to send, and the way to finish, and gives
 * what takes each message. The model is sent nothing.
 */
export function askCli<Answer>(
  { product, cli, args, cwd }: { product: Product; cli: Cli; args: string[]; cwd: string },
  converse: (send: (message: Json) => void, finish: (answer: Answer) => void) => (message: Json) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const child = spawn(cli.path, args, { cwd, env: cli.env, stdio: ['pipe', 'pipe', 'ignore'], timeout: LIMIT_MS })
    let finished: { answer: Answer } | undefined
    const fail = (detail = '') => reject(errorOf(problemOf(product, 'cliRefused', { detail })))
    child.on('error', ({ message }) => fail(message))
    child.on('exit', () => (finished ? resolve(finished.answer) : fail()))
    child.stdin.on('error', () => {})
    const receive = converse(
      (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
      (answer) => {
        finished = { answer }
        child.stdin.end()
      },
    )
    createInterface({ input: child.stdout }).on('line', (line) => receive(parseObject(line)))
  })
}
