import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { errorOf } from '../../../protocol/problem.ts'
import { problemOf } from '../failures.ts'
import { asObject, asText, parseObject } from '../json.ts'
import type { Provider } from '../provider.ts'
import { createClient } from './client.ts'
import { records } from './external/records.ts'
import { product } from './product.ts'
import { codexHome, readConfig } from './user-config.ts'

const TIME_LIMIT_MS = 60_000

/** Has an app-server of its own copy the thread. It starts no turn, server or hook, and trusts no folder. */
export const fork: NonNullable<Provider['fork']> = async (cli, threadId, { cwd }) => {
  if (!(await records.find(cli.env, threadId))) return null
  const own = await readConfig(join(codexHome(cli), 'config.toml'))
  const config = {
    projects: { [cwd]: { trust_level: 'untrusted' } },
    mcp_servers: Object.fromEntries(Object.keys(asObject(own.mcp_servers)).map((name) => [name, { enabled: false }])),
    features: { hooks: false, apps: false, plugins: false },
  }
  const server = spawn(cli.path, ['app-server'], {
    cwd: '/',
    env: cli.env,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: TIME_LIMIT_MS,
  })
  const client = createClient((message) => server.stdin.write(`${JSON.stringify(message)}\n`))
  createInterface(server.stdout).on('line', (line) => client.receive(parseObject(line)))
  server.stdin.on('error', () => {})
  let [id, detail] = ['', '']
  client.greet(() =>
    client.call('thread/fork', { threadId, cwd, sandbox: 'read-only', config, excludeTurns: true }, (result, error) => {
      ;[id, detail] = [asText(asObject(result.thread).id), error]
      server.stdin.end()
    }),
  )
  // The copy stays locked until the server has ended.
  await once(server, 'close')
  if (!id) throw errorOf(problemOf(product, 'cliRefused', { detail }))
  return id
}
