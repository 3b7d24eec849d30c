import { once } from 'node:events'
import { appendFileSync, closeSync, fstatSync, openSync, rmSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type ChildExit,
  type ChildSpec,
  frameOf,
  type HostFrame,
  type JournalFact,
  KEEPER_MARK,
  KEEPER_VERSION,
  type KeeperFrame,
  keeperFiles,
  lineSplitter,
} from '../protocol/keeper.ts'
import { limits } from '../protocol/limits.ts'
import type { ViewerMessage } from '../protocol/terminal.ts'
import { type Child, type Keeper, STDERR_TAIL_LENGTH } from './child.ts'
import { endFamily, identify } from './processes.ts'

const FOLDER_CHECK_MS = 2000
/** How long to wait for the child's last output, in case a detached process still holds its pipes. */
const LAST_OUTPUT_MS = 1000

/** Runs the child until it or the session ends, and then ends this process. Closes standard output once hosts can connect. */
export async function keep({ env }: ChildSpec, start: (keeper: Keeper) => Promise<Child>): Promise<void> {
  const journal = openSync(keeperFiles.journal, 'ax', 0o600)
  const hosts = new Set<Socket>()
  const keys = new Set<string>()
  const mark = env[KEEPER_MARK]
  if (!mark) throw new Error(`The child's environment has no ${KEEPER_MARK}.`)
  let crash = ''
  let entries = 0
  let status: ChildExit['status'] = 'unknown'
  let ending: Promise<void> | undefined

  const send = (host: Socket, frame: KeeperFrame) => host.write(`${JSON.stringify(frame)}\n`)

  function record(...facts: JournalFact[]) {
    if (facts.length === 0) return
    entries += facts.length
    appendFileSync(journal, facts.map((fact) => `${JSON.stringify({ at: Date.now(), ...fact })}\n`).join(''))
    // A host that is not reading is told when it drains.
    for (const host of hosts) if (!host.writableNeedDrain) send(host, { type: 'grew' })
  }

  const child = await start({
    record,
    tellHosts(frame) {
      for (const host of hosts) send(host, frame)
    },
  })
  const { relay } = child
  const processes = identify([process.pid, ...child.pids])
  record({ type: 'start', version: KEEPER_VERSION, port: relay.port, mark, processes })

  const end = (cause: ChildExit['cause']) => {
    ending ??= (async () => {
      // This comes first, so that the descendants are found while their parent lives.
      const ended = endFamily(processes, mark)
      child.hangUp?.()
      await ended
      await Promise.race([child.closed, sleep(LAST_OUTPUT_MS)])
      record({ type: 'exit', cause, status, stderr: (crash || child.lastWords()).slice(-STDERR_TAIL_LENGTH) })
      rmSync(keeperFiles.socket, { force: true })
      process.exit()
    })()
  }
  void child.exited.then((how) => {
    status = how
    end('own')
  })

  async function onFrame(frame: Exclude<HostFrame, { type: 'view' }>) {
    if (frame.type === 'stop') return end('stopped')
    if (frame.type === 'reply') return relay.reply(frame)
    // A keeper outlives upgrades, so its host may be a newer one.
    if (frame.type !== 'write' && frame.type !== 'note') return
    if (frame.type === 'write' && frame.ifEntries !== undefined) {
      await child.untilQuiet?.()
      if (frame.ifEntries !== entries) return
    }
    if (ending || keys.has(frame.key)) return
    keys.add(frame.key)
    if (frame.type === 'note') return record(frame)
    record({ type: 'wrote', key: frame.key })
    child.write(frame)
  }

  const server = createServer((host) => {
    const split = lineSplitter(limits.lineLength)
    let viewer: ((message: ViewerMessage) => void) | undefined
    hosts.add(host)
    host.on('close', () => hosts.delete(host)).on('error', () => {})
    host.on('drain', () => viewer || send(host, { type: 'grew' }))
    host.setEncoding('utf8').on('data', (piece: string) => {
      for (const line of split(piece)) {
        const frame = frameOf<HostFrame>(line)
        if (!frame) continue
        if (viewer) viewer(frame as unknown as ViewerMessage)
        else if (frame.type !== 'view') void onFrame(frame)
        else {
          hosts.delete(host)
          viewer = child.view?.(host, frame)
        }
      }
    })
    send(host, { type: 'grew' })
    for (const call of relay.held()) send(host, call)
  })

  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(name, () => end('lost'))
  // Such as a full disk: a child that cannot be journalled must not work on unseen.
  process.on('uncaughtException', (error) => {
    if (ending) return void endFamily(processes, mark).finally(() => process.exit(1))
    crash = String(error)
    end('lost')
  })
  setInterval(() => fstatSync(journal).nlink === 0 && end('stopped'), FOLDER_CHECK_MS)
  // The path is relative, so that a deep data folder does not exceed the limit on a socket's address.
  await once(server.listen(keeperFiles.socket), 'listening')
  closeSync(1)
  // Takes the freed descriptor, so that no socket is ever mistaken for standard output.
  openSync('/dev/null', 'w')
}
