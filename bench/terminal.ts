import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { spawn } from '@lydell/node-pty'
import which from 'which'
import { bareHome, scratch } from '../test/support/scratch.ts'
import { emulator, openViewer, startStreams, textOf } from '../test/support/terminal-stream.ts'
import { median, printRow, sample } from './report.ts'

const SIZE = { cols: 120, rows: 36 }
const FLOOD_MB = 20
const ECHOES = 31

/** Answers each key with a new number; `f` floods the screen first. */
const PROGRAM = `let count = 0
  const lines = Array.from({ length: 10000 }, (_, i) => '\\x1b[3' + (i % 8) + 'm' + String(i).padEnd(90, ' abc') + '\\x1b[m\\r\\n').join('')
  process.stdout.write(lines + '<0>')
  process.stdin.setRawMode(true).on('data', (key) => {
    if (key == 'f') for (let mb = 0; mb < ${FLOOD_MB}; mb++) process.stdout.write(lines)
    process.stdout.write('\\r<' + ++count + '>')
  })`

function untilShown(terminal, text) {
  return new Promise((resolve) => {
    const check = () => {
      if (!textOf(terminal).includes(text)) return
      listener.dispose()
      resolve()
    }
    const listener = terminal.onWriteParsed(check)
    check()
  })
}

/** The three measures, for a `view` that gives `{ terminal, type, close }`. Each ends when the text is on screen. */
async function measuresOf(name, view) {
  let viewer = await view()
  let count = 0
  await untilShown(viewer.terminal, '<0>')
  async function press(key) {
    const start = performance.now()
    viewer.type(key)
    await untilShown(viewer.terminal, `<${++count}>`)
    return performance.now() - start
  }
  return {
    async [`${name}Echo`]() {
      const times = []
      while (times.length < ECHOES) times.push(await press('a'))
      return median(times)
    },
    [`${name}Flood`]: () => press('f'),
    async [`${name}Reattach`]() {
      await viewer.close()
      const start = performance.now()
      viewer = await view()
      await untilShown(viewer.terminal, `<${count}>`)
      return performance.now() - start
    },
  }
}

/** A plain program through keeper, host and hub to a viewer on a WebSocket, beside the same in tmux. */
export async function benchTerminal({ samples }) {
  const tmuxPath = which.sync('tmux', { nothrow: true })
  if (!tmuxPath) return console.log('| Terminal | not measured: tmux is not installed | | | |')
  const { dir, remove } = scratch()
  const { env } = bareHome(dir)
  const script = join(dir, 'program.cjs')
  writeFileSync(script, PROGRAM)
  const streams = await startStreams(dir, env)
  const server = ['-S', join(dir, 'tmux.sock'), '-f', '/dev/null']
  const tmux = (...args) => execFileSync(tmuxPath, [...server, ...args], { env })
  tmux('new-session', '-d', '-x', String(SIZE.cols), '-y', String(SIZE.rows), 'node', script)

  async function viewTmux() {
    const terminal = emulator(SIZE)
    const client = spawn(tmuxPath, [...server, 'attach'], { ...SIZE, env, name: 'xterm-256color' })
    client.onData((data) => terminal.write(data))
    terminal.onData((data) => client.write(data))
    const close = () =>
      new Promise((resolve) => {
        client.onExit(resolve)
        client.kill()
      })
    return { terminal, type: (keys) => client.write(keys), close }
  }

  try {
    const { id } = await streams.run('node', script)
    const own = await measuresOf('own', () => openViewer(streams.url, id, SIZE))
    const ms = await sample({ ...own, ...(await measuresOf('tmux', viewTmux)) }, samples)
    printRow('Terminal echo, within 5 ms', ms.ownEcho, ['tmux', ms.tmuxEcho], (ms.tmuxEcho + 5) / ms.tmuxEcho)
    printRow('Terminal reattach, in 100 ms', ms.ownReattach, ['tmux', ms.tmuxReattach], 100 / ms.tmuxReattach)
    printRow(`Terminal output of ${FLOOD_MB} MB`, ms.ownFlood, ['tmux', ms.tmuxFlood], 2)
  } finally {
    tmux('kill-server')
    await streams.close()
    remove()
  }
}
