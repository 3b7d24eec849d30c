import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { lineSplitter } from '../../../../protocol/keeper.ts'
import { limits } from '../../../../protocol/limits.ts'
import { ProblemError } from '../../../../protocol/problem.ts'
import { type Json, parseObject } from '../../json.ts'
import type { Cli } from '../../provider.ts'
import { product } from '../product.ts'
import { createRpc } from '../rpc.ts'

const CALL_TIMEOUT_MS = 20_000

export const refusal = (detail?: string) => new ProblemError('externalRefused', { name: product.name }, detail)

/** Calls to an app-server, as promises. */
export function createClient(write: (text: string) => void) {
  const send = (message: Json) => write(JSON.stringify(message))
  const rpc = createRpc({ send })
  const failing = new Set<(detail: string) => void>()

  function call(method: string, params: Json): Promise<Json> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(fail, CALL_TIMEOUT_MS, `No answer to ${method}.`)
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
      rpc.call(method, params, settle)
    })
  }

  return {
    call,
    send,
    settle: rpc.settle,
    async greet() {
      await call('initialize', { clientInfo: { name: 'thorp', version: '1' }, capabilities: { experimentalApi: true } })
      send({ method: 'initialized' })
    },
    /** Fails the calls that still wait. */
    lost(detail: string) {
      for (const fail of failing) fail(detail)
    },
  }
}

export type Client = ReturnType<typeof createClient>

/** Makes some calls to an app-server of its own, which loads no thread and ends with them. */
export async function withServer({ path, env }: Cli, use: (call: Client['call']) => Promise<unknown>): Promise<void> {
  const server = spawn(path, ['app-server'], { env, cwd: '/', stdio: ['pipe', 'pipe', 'ignore'] })
  await once(server, 'spawn')
  const client = createClient((text) => server.stdin.write(`${text}\n`))
  const split = lineSplitter(limits.lineLength)
  server.stdin.on('error', () => {})
  server.on('close', (code) => client.lost(`It exited with ${code}.`))
  server.stdout.setEncoding('utf8').on('data', (piece: string) => {
    for (const message of split(piece).map(parseObject)) if (!message.method) client.settle(message)
  })
  try {
    await client.greet()
    await use(client.call)
  } finally {
    server.stdin.end()
    server.kill()
  }
}
