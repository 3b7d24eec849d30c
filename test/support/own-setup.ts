import { spawn } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

export const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nSteps of ${name}.\n`

export const hook = (command) => [{ hooks: [{ type: 'command', command }] }]

/** For `node -e`: an MCP server whose one tool, and whose instructions, are its first argument. */
export const MCP_SERVER = `readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const mark = process.argv[1]
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'test', version: '1' }, instructions: mark },
    'tools/list': { tools: [{ name: mark, inputSchema: { type: 'object' } }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'No' } }) }))
})`

/** Records what a person would have answered when Codex showed them its hooks. */
export async function trustCodexHooks({ env, place }) {
  const codex = spawn('codex', ['app-server'], { env, stdio: ['pipe', 'pipe', 'ignore'] })
  const calls = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
    { id: 2, method: 'hooks/list', params: { cwds: [place.root] } },
  ]
  for (const call of calls) codex.stdin.write(`${JSON.stringify(call)}\n`)
  for await (const line of createInterface({ input: codex.stdout })) {
    const { id, result } = JSON.parse(line)
    if (id !== 2) continue
    for (const { key, currentHash } of result.data[0].hooks) {
      appendFileSync(
        join(env.HOME, '.codex/config.toml'),
        `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
      )
    }
    codex.stdin.end()
  }
}
