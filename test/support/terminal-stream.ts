import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import headless from '@xterm/headless'
import { onTestFinished } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { connectKeeper, startKeeper } from '../../src/host/keepers/keeper-link.ts'
import { createViewers } from '../../src/host/terminals/viewers.ts'
import { createTerminalRelay } from '../../src/hub/core/terminal-relay.ts'
import { inputMessages, TERMINAL_PATH } from '../../src/protocol/terminal.ts'

import { bundle } from './bundle.ts'
import { bareHome, scratch } from './scratch.ts'

/** Bundles the keeper of terminals into `dir`, beside where `bundleKeeper` puts the other. */
export const bundleTerminalKeeper = (dir) => bundle('keeper/terminal/main.ts', join(dir, 'terminal-keeper.mjs'))

/** The hub's relay on a port of its own. `commands()` gives the host's side, and `onRequest` serves pages. */
export async function serveRelay(commands, onRequest = (_, response) => response.end()) {
  const relay = createTerminalRelay()
  const server = createServer(onRequest)
  const sockets = new WebSocketServer({ server, maxPayload: 1024, handleProtocols: () => 'thorp' })
  sockets.on('connection', (socket, request) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost')
    relay.serve(
      socket,
      commands(),
      { sessionId: decodeURIComponent(pathname.split('/').at(-1)), types: true },
      searchParams,
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  function dropViewers() {
    for (const socket of sockets.clients) socket.terminate()
  }
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    calls: relay.calls,
    dropViewers,
    close() {
      dropViewers()
      server.close().closeAllConnections()
    },
  }
}

export function emulator(size = {}) {
  const terminal = new headless.Terminal({ ...size, allowProposedApi: true, logLevel: 'off' })
  terminal.loadAddon(new Unicode11Addon())
  terminal.unicode.activeVersion = '11'
  return terminal
}

export function textOf({ buffer: { active }, cols, rows }) {
  const lines = Array.from({ length: rows }, (_, row) =>
    active.getLine(active.baseY + row)?.translateToString(true, 0, cols),
  )
  return lines
    .map((line) => line?.trimEnd())
    .join('\n')
    .trimEnd()
}

/** A viewer with a terminal that answers queries as a real one would. Resolves when its first frame is drawn. */
export async function openViewer(url, sessionId, { cols = 100, rows = 40, headers = {} } = {}) {
  const socket = new WebSocket(`${url}${TERMINAL_PATH}/${sessionId}?cols=${cols}&rows=${rows}`, ['thorp'], { headers })
  const terminal = emulator()
  const tell = (message) => socket.send(JSON.stringify(message))
  const viewer = {
    socket,
    terminal,
    tell,
    snapshots: [],
    received: 0,
    ended: undefined,
    text: () => textOf(terminal),
    type(keys) {
      for (const message of inputMessages(keys)) tell(message)
    },
    async close() {
      socket.close()
      await once(socket, 'close')
    },
  }
  terminal.onData(viewer.type)
  await new Promise((resolve, reject) => {
    socket.on('error', reject).on('message', (text) => {
      const frame = JSON.parse(text)
      if (frame.type === 'snapshot') viewer.snapshots.push(frame.data)
      if (frame.cols)
        terminal.write(frame.data === undefined ? '' : '\x1bc', () => terminal.resize(frame.cols, frame.rows))
      viewer.received += frame.data?.length ?? 0
      terminal.write(frame.data ?? '', () => {
        if (frame.data) tell({ type: 'drawn', length: frame.data.length })
        if (frame.type === 'ended') viewer.ended = frame
        resolve()
      })
    })
  })
  return viewer
}

/** Plain programs on PTYs, each under a keeper, behind the host's and the hub's parts of the stream. */
export async function startStreams(dir, env, onRequest = undefined) {
  const keeperPath = await bundleTerminalKeeper(dir)
  const folders = []
  const relay = await serveRelay(() => viewers.commands, onRequest)
  const viewers = createViewers(relay.calls, async (id) => folders[id])
  return {
    ...relay,
    async run(command, ...args) {
      const id = folders.push(join(dir, `terminal-${folders.length}`)) - 1
      mkdirSync(folders[id])
      const spec = { command, args, cwd: dir, env: { ...env, THORP_KEEPER: folders[id] }, token: 'token', files: {} }
      await startKeeper(keeperPath, folders[id], spec)
      return { id: String(id), folder: folders[id], view: (size) => openViewer(relay.url, id, size) }
    },
    async close() {
      relay.close()
      await viewers.close()
      for (const folder of folders) {
        const socket = await connectKeeper(folder)
        socket?.resume().write('{"type":"stop"}\n')
        if (socket) await new Promise((resolve) => socket.on('close', resolve))
      }
    },
  }
}

/** `startStreams` in a folder of its own, all removed when the test ends. */
export async function streamWorld(onRequest = undefined) {
  const { dir, remove } = scratch()
  const { env } = bareHome(dir)
  const streams = await startStreams(dir, env, onRequest)
  onTestFinished(async () => {
    await streams.close()
    remove()
  })
  let programs = 0
  return {
    ...streams,
    dir,
    env,
    /** Runs a script in raw mode that has `print`. All that it is typed goes to `typed()`, and then to its `onKeys`. */
    async program(script) {
      const log = join(dir, `typed-${++programs}`)
      writeFileSync(log, '')
      const start = `const print = (text) => process.stdout.write(text); let onKeys = () => {}
        process.stdin.setRawMode(true).on('data', (keys) => { fs.appendFileSync('${log}', keys); onKeys(String(keys)) })
        process.stdout.on('resize', () => fs.writeFileSync('${log}.size', process.stdout.getWindowSize().join('x')))`
      return {
        ...(await streams.run('node', '-e', `${start}\n${script}`)),
        typed: () => readFileSync(log, 'utf8'),
        size: () => existsSync(`${log}.size`) && readFileSync(`${log}.size`, 'utf8'),
      }
    },
  }
}
