// The CLIs with no Thorp involved, as baselines.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { execa } from 'execa'

const HEADLESS = { claude: '-p', codex: 'exec' }

export const runCold = (provider, prompt, { cwd, env }) =>
  execa(provider, [HEADLESS[provider], prompt], { cwd, env, extendEnv: false, stdin: 'ignore' })

const OPEN = {
  claude: {
    args: ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'],
    begin: async (ask) => (content) =>
      ask({ type: 'user', message: { role: 'user', content } }, ({ type }) => type === 'result'),
  },
  codex: {
    args: ['app-server'],
    async begin(ask, denied) {
      let calls = 0
      function call(method, params, isEnd = undefined) {
        const id = ++calls
        return ask({ id, method, params }, isEnd ?? ((line) => line.id === id))
      }
      await call('initialize', { clientInfo: { name: 'bench', version: '1' } })
      const profile = { extends: ':workspace', filesystem: { [denied]: 'deny' } }
      const { result } = await call(
        'thread/start',
        denied
          ? { config: { default_permissions: 'own', permissions: { own: profile } } }
          : { sandbox: 'workspace-write' },
      )
      return (text) =>
        call(
          'turn/start',
          { threadId: result.thread.id, input: [{ type: 'text', text }] },
          ({ method }) => method === 'turn/completed',
        )
    },
  },
}

/**
 * A CLI that stays open on its own protocol. `say` returns at the end of the turn.
 * Codex is kept out of the folder `denied`, as it is out of Thorp's own, which has it start its sandbox for each turn.
 */
export async function openSession(provider, { cwd, env, denied = undefined }) {
  const { args, begin } = OPEN[provider]
  const child = spawn(provider, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] })
  const ended = once(child, 'exit')
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  async function ask(message, isEnd) {
    child.stdin.write(`${JSON.stringify(message)}\n`)
    for (let next = await lines.next(); !next.done; next = await lines.next()) {
      const line = JSON.parse(next.value)
      if (isEnd(line)) return line
    }
    throw new Error(`${provider} has ended.`)
  }
  return {
    say: await begin(ask, denied),
    close() {
      child.stdin.end()
      return ended
    },
  }
}
