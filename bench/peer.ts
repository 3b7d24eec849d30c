// Runs an installed CloudCLI for comparison, in the scratch home of a benchmark's Thorp, through its own web API.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { WebSocket } from 'ws'
import { freePort } from '../test/support/scratch.ts'
import { diskOf, peakOf, sum } from './machine.ts'
import { timed } from './report.ts'
import { untilModel } from './senders.ts'

let made = 0

const ENTRY = 'node_modules/@cloudcli-ai/cloudcli/dist-server/server/modules/cli/cli.js'

function serverAt(entry, { dir, home, bin, env }) {
  let [child, port, token] = []

  async function call(path, body = undefined) {
    const response = await fetch(`http://127.0.0.1:${port}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`CloudCLI refused ${path}: ${await response.text()}`)
    return response.json()
  }

  return {
    call,
    pid: () => child.pid,
    socket: () => new WebSocket(`ws://127.0.0.1:${port}/ws?token=${token}`),
    async start() {
      port ??= await freePort()
      const own = { HOST: '127.0.0.1', SERVER_PORT: port, WORKSPACES_ROOT: dir, CLAUDE_CLI_PATH: join(bin, 'claude') }
      child = spawn(process.execPath, [entry], {
        cwd: home,
        env: { ...env, ...own },
        stdio: ['ignore', 'pipe', 'pipe'],
      })
      let log = ''
      child.stderr.on('data', (chunk) => (log += chunk))
      await new Promise((ready, fail) => {
        createInterface(child.stdout).on('line', (line) => line.includes('Server - Ready') && ready())
        child.on('exit', () => fail(new Error(`CloudCLI did not start: ${log}`)))
      })
    },
    async register() {
      token = (await call('auth/register', { username: 'bench', password: randomUUID() })).token
    },
    async stop() {
      if (child?.kill('SIGKILL')) await once(child, 'exit')
    },
    forget: () => rmSync(join(home, '.cloudcli'), { recursive: true, force: true }),
  }
}

/** A new worktree, a new Claude Code session in it and its first message, as its app makes them. It runs no setup. */
async function mentions(server, thorp, repo, setUp = async (_folder) => {}) {
  server.forget()
  await server.start()
  await server.register()
  const { project } = await server.call('projects/create-project', { path: repo.path })
  const socket = server.socket()
  await once(socket, 'open')
  return {
    measure: untilModel(thorp, async (content) => {
      const tree = await server.call('worktrees/create', { project: project.projectId, branch: `peer-${++made}` })
      await setUp(tree.data.worktreePath)
      const { data } = await server.call('providers/sessions', {
        provider: 'claude',
        projectPath: tree.data.worktreePath,
      })
      socket.send(JSON.stringify({ type: 'chat.send', sessionId: data.sessionId, content }))
    }),
    close() {
      socket.terminate()
      return server.stop()
    },
  }
}

/** The time from a first launch until its list counts every past session, and its peak memory by then. */
async function listsPast(server, count) {
  server.forget()
  try {
    const launch = await timed(server.start)()
    // Making the account is left out: it is mostly the hashing of a password.
    await server.register()
    const list = await timed(async () => {
      const listed = sum((await server.call('projects')).map(({ sessionMeta }) => sessionMeta.total))
      if (listed !== count) throw new Error(`CloudCLI listed ${listed} sessions.`)
    })()
    return { ms: launch + list, peak: peakOf(server.pid()) }
  } finally {
    await server.stop()
  }
}

/** `dir` is a folder in which `npm install @cloudcli-ai/cloudcli` has been run. */
export function peerIn(dir) {
  const entry = resolve(dir, ENTRY)
  if (!existsSync(entry))
    throw new Error(`There is no CloudCLI in ${dir}. Run "npm install @cloudcli-ai/cloudcli@1.37.3" there.`)
  const at = (thorp) => serverAt(entry, thorp)
  return {
    at,
    size: () => diskOf(join(dir, 'node_modules')),
    mentions: (thorp, repo, setUp = undefined) => mentions(at(thorp), thorp, repo, setUp),
    listsPast: (thorp, count) => listsPast(at(thorp), count),
  }
}
