import { spawn } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { spawn as spawnPty } from '@lydell/node-pty'
import xterm from '@xterm/headless'
import { modelHome, trustFolders } from './models.ts'
import { makeRepo } from './scratch.ts'

/** Waits for a condition. It works outside a test too. */
export async function until(condition, describe = () => '') {
  for (const began = Date.now(); Date.now() - began < 60_000; await sleep(20)) {
    const value = await condition()
    if (value) return value
  }
  throw new Error(`Still waiting for ${condition}\n${describe()}`)
}

/** Ends a process group that a test started, if it is still there. */
function endGroup(pid) {
  try {
    process.kill(-pid, 'SIGKILL')
  } catch {}
}

/** Starts the real CLIs as a person would, with no Thorp involved, in a home that `modelHome` has set up. */
export function personAt({ dir, home, env }) {
  const cwd = join(dir, 'my project é')
  const groups = []
  makeRepo(cwd, env)
  trustFolders(env, [cwd])

  function run(command, args, options = {}) {
    const child = spawn(command, args, { cwd, env, detached: true, stdio: ['pipe', 'ignore', 'ignore'], ...options })
    child.stdin?.on('error', () => {})
    groups.push(child.pid)
    return child
  }

  function terminal(command, args) {
    const size = { cols: 140, rows: 50 }
    const view = new xterm.Terminal({ ...size, allowProposedApi: true })
    const pty = spawnPty(command, args, { ...size, cwd, env: { ...env, TERM: 'xterm-256color' } })
    groups.push(pty.pid)
    pty.onData((data) => view.write(data))
    view.onData((data) => pty.write(data))
    const line = (row) => view.buffer.active.getLine(view.buffer.active.baseY + row)?.translateToString(true)
    const screen = () => Array.from({ length: size.rows }, (_, row) => line(row)).join('\n')
    const shows = (pattern) => until(() => screen().match(pattern), screen)
    return {
      pid: pty.pid,
      screen,
      shows,
      press: (keys) => pty.write(keys),
      async say(text) {
        pty.write(`\x1b[200~${text}\x1b[201~`)
        await shows(text)
        pty.write('\r')
      },
      /** A dialog ignores keys for a moment after it opens, so this presses again for as long as it stays. */
      async choose(dialog, keys) {
        await shows(dialog)
        for (let tick = 1; screen().match(dialog); tick++) {
          if (tick % 40 === 10) pty.write(keys)
          await sleep(50)
        }
      },
      kill: () => endGroup(pty.pid),
    }
  }

  return {
    cwd,
    run,
    terminal,

    async claude(args = []) {
      const tui = terminal('claude', ['--permission-mode', 'manual', ...args])
      await tui.shows(/❯/)
      return tui
    },

    async codex(args = []) {
      const tui = terminal('codex', ['-a', 'on-request', '-s', 'workspace-write', ...args])
      await tui.shows(/›[\s\S]*astra.*my project/i)
      return tui
    },

    /** An app-server where Codex's shared daemon listens. The real one first copies 400 MB into the home. */
    async codexDaemon() {
      const socket = join(home, '.codex/app-server-control/app-server-control.sock')
      mkdirSync(dirname(socket), { recursive: true, mode: 0o700 })
      const child = run('codex', ['app-server', '--listen', `unix://${socket}`], { cwd: home })
      await until(() => existsSync(socket))
      return { pid: child.pid, kill: () => endGroup(child.pid) }
    },

    close() {
      for (const pid of groups) endGroup(pid)
    },
  }
}

/** A home with the real CLIs and scripted models, and a person at it. */
export async function startMachine() {
  const { dir, home, env, models, close } = await modelHome()
  const person = personAt({ dir, home, env })
  return {
    dir,
    home,
    env,
    models,
    person,
    options: { stateDir: join(dir, 'data/private/external'), dataDir: join(dir, 'data'), env },
    close() {
      person.close()
      close()
    },
  }
}
