import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { lineSplitter } from '../../../../protocol/keeper.ts'
import { limits } from '../../../../protocol/limits.ts'
import { ProblemError } from '../../../../protocol/problem.ts'
import { type Json, parseObject } from '../../json.ts'
import type { Cli } from '../../provider.ts'
import { type Client, createClient, type Then } from '../client.ts'
import type { Calls } from '../generated.ts'
import { product } from '../product.ts'

const CALL_TIMEOUT_MS = 20_000

export const refusal = (detail?: string) => new ProblemError('externalRefused', { name: product.name }, detail)

/** A client with no journal behind it, whose calls can be awaited and can time out. */
export function createConnection(write: (text: string) => void) {
  const client = createClient((message) => write(JSON.stringify(message)))
  const failing = new Set<(detail: string) => void>()

  function awaited(act: (client: Client, then: Then) => void): Promise<Json> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(fail, CALL_TIMEOUT_MS, 'It did not answer.')
      function settle(result: Json, error: string) {
        clearTimeout(timer)
        failing.delete(fail)
        if (error) reject(refusal(error))
        else resolve(result)
      }
      function fail(detail: string) {
        settle({}, detail)
      }
      failing.add(fail)
      act(client, settle)
    })
  }

  return {
    client,
    awaited,
    greet: () => awaited(({ greet }, then) => greet(then)),
    call: <Method extends keyof Calls>(method: Method, params: Calls[Method]) =>
      awaited(({ call }, then) => call(method, params, then)),
    /** Fails the calls that still wait. */
    lost(detail: string) {
      for (const fail of failing) fail(detail)
    },
  }
}

export type Connection = ReturnType<typeof createConnection>

/** Makes some calls to an app-server of its own, which loads no thread and ends with them. */
export async function withServer({ path, env }: Cli, use: (call: Connection['call']) => Promise<unknown>) {
  const server = spawn(path, ['app-server'], { env, cwd: '/', stdio: ['pipe', 'pipe', 'ignore'] })
  await once(server, 'spawn')
  const connection = createConnection((text) => server.stdin.write(`${text}\n`))
  const split = lineSplitter(limits.lineLength)
  server.stdin.on('error', () => {})
  server.on('close', (code) => connection.lost(`It exited with ${code}.`))
  server.stdout.setEncoding('utf8').on('data', (piece: string) => {
    for (const line of split(piece)) connection.client.receive(parseObject(line))
  })
  try {
    await connection.greet()
    await use(connection.call)
  } finally {
    server.stdin.end()
    server.kill()
  }
}
