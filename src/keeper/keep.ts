import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, fstatSync, openSync, rmSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type ChildExit,
  type ChildSpec,
  type HostFrame,
  type JournalFact,
  KEEPER_MARK,
  KEEPER_VERSION,
  type KeeperFrame,
  keeperFiles,
  lineSplitter,
} from '../protocol/keeper.ts'
import { endFamily, identify } from './processes.ts'
import { openRelay } from './relay.ts'

const MAX_LINE_LENGTH = 64_000_000
const STDERR_TAIL_LENGTH = 4000
const FOLDER_CHECK_MS = 2000
/** How long to wait for the child's last output, should a process that got away still hold its pipes. */
const LAST_OUTPUT_MS = 1000

/** Runs the child until it or the session ends, and then ends this process. Resolves once hosts can connect. */
export async function keep({ command, args, cwd, env }: ChildSpec): Promise<void> {
  const journal = openSync(keeperFiles.journal, 'ax', 0o600)
  const hosts = new Set<Socket>()
  const keys = new Set<string>()
  const mark = env[KEEPER_MARK]
  if (!mark) throw new Error(`The child's environment has no ${KEEPER_MARK}.`)
  let stderr = ''
  let status: ChildExit['status'] = 'unknown'
  let ending: Promise<void> | undefined

  const send = (host: Socket, frame: KeeperFrame) => host.write(`${JSON.stringify(frame)}\n`)

  function record(...facts: JournalFact[]) {
    if (facts.length === 0) return
    appendFileSync(journal, facts.map((fact) => `${JSON.stringify({ at: Date.now(), ...fact })}\n`).join(''))
    // A host that is not reading is told when it drains.
    for (const host of hosts) if (!host.writableNeedDrain) send(host, { type: 'grew' })
  }

  const relay = await openRelay((call) => {
    for (const host of hosts) send(host, call)
  })
  const child = spawn(command, args, { cwd, env, detached: true })
  const closed = new Promise((resolve) => child.on('close', resolve))
  const processes = identify(child.pid ? [process.pid, child.pid] : [process.pid])
  record({ type: 'start', version: KEEPER_VERSION, port: relay.port, mark, processes })

  const end = (cause: ChildExit['cause']) => {
    ending ??= (async () => {
      await endFamily(processes, mark)
      await Promise.race([closed, sleep(LAST_OUTPUT_MS)])
      record({ type: 'exit', cause, status, stderr })
      rmSync(keeperFiles.socket, { force: true })
      process.exit()
    })()
  }

  const splitOutput = lineSplitter(MAX_LINE_LENGTH)
  const onOutput = (piece: string) => record(...splitOutput(piece).map((line) => ({ type: 'line', line }) as const))
  child.stdout.setEncoding('utf8').on('data', onOutput)
  child.stdout.on('end', () => onOutput('\n'))
  child.stderr.setEncoding('utf8').on('data', (piece: string) => {
    stderr = (stderr + piece).slice(-STDERR_TAIL_LENGTH)
  })
  // A broken pipe is followed by the exit, which says more.
  child.stdin.on('error', () => {})
  child.on('error', (error) => {
    status = error.message
    end('own')
  })
  child.on('exit', (code, signal) => {
    status = code ?? signal ?? status
    end('own')
  })

  function onFrame(frame: HostFrame) {
    if (frame.type === 'stop') return end('stopped')
    if (frame.type === 'reply') return relay.reply(frame)
    if (ending || keys.has(frame.key)) return
    keys.add(frame.key)
    if (frame.type === 'note') return record(frame)
    record({ type: 'wrote', key: frame.key })
    child.stdin.write(`${frame.line}\n`)
  }

  const server = createServer((host) => {
    const split = lineSplitter()
    hosts.add(host)
    host.on('close', () => hosts.delete(host)).on('error', () => {})
    host.on('drain', () => send(host, { type: 'grew' }))
    host.setEncoding('utf8').on('data', (piece: string) => {
      for (const line of split(piece)) onFrame(JSON.parse(line))
    })
    send(host, { type: 'grew' })
    for (const call of relay.held()) send(host, call)
  })

  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(name, () => end('lost'))
  // Such as a full disk: a child that cannot be journalled must not work on unseen.
  process.on('uncaughtException', (error) => {
    if (ending) return void endFamily(processes, mark).finally(() => process.exit(1))
    stderr = String(error)
    end('lost')
  })
  setInterval(() => fstatSync(journal).nlink === 0 && end('stopped'), FOLDER_CHECK_MS)
  // The path is relative, so that a deep data folder does not exceed the limit on a socket's address.
  await once(server.listen(keeperFiles.socket), 'listening')
}
