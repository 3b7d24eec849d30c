import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises'
import { connect, type Socket } from 'node:net'
import { join } from 'node:path'
import {
  type ChildSpec,
  frameOf,
  type JournalEntry,
  KEEPER_MARK,
  type KeeperFrame,
  keeperFiles,
  lineSplitter,
} from '../../protocol/keeper.ts'

/** macOS allows a socket's address 104 bytes, and Linux 108. */
const MAX_ADDRESS_BYTES = 100

/** The keeper gets no environment: it needs none, and NODE_OPTIONS must not load anything into it. */
function runKeeper(args: string[], cwd: string, task: unknown) {
  const keeper = spawn(process.execPath, args, { cwd, env: {}, detached: true, stdio: ['pipe', 'pipe', 'ignore'] })
  keeper.stdin.on('error', () => {}).end(JSON.stringify(task))
  keeper.stdout.resume()
  return keeper
}

/** Resolves when the keeper listens, or has ended. */
export async function startKeeper(keeperPath: string, dir: string, child: ChildSpec): Promise<void> {
  await writeFile(join(dir, keeperFiles.mark), child.env[KEEPER_MARK] ?? '')
  const keeper = runKeeper([keeperPath], dir, child)
  await once(keeper, 'spawn')
  await once(keeper.stdout, 'close')
  keeper.unref()
}

/** Ends a keeper that does not answer, and whatever it left running. */
export async function sweep(keeperPath: string, dir: string, start?: JournalEntry): Promise<void> {
  // One that died before its first entry, as on a full disk, may have started its child all the same.
  const mark = start ? '' : await readFile(join(dir, keeperFiles.mark), 'utf8').catch(() => '')
  if (start || mark) await once(runKeeper([keeperPath, 'sweep'], '/', start ?? { mark, processes: [] }), 'close')
}

async function dial(dir: string): Promise<Socket> {
  const address = join(dir, keeperFiles.socket)
  if (Buffer.byteLength(address) <= MAX_ADDRESS_BYTES) {
    const socket = connect(address)
    await once(socket, 'connect')
    // The close that follows an error is what counts.
    return socket.on('error', () => {})
  }
  const shortcut = await mkdtemp('/tmp/thorp-')
  try {
    await symlink(dir, join(shortcut, 's'))
    return await dial(join(shortcut, 's'))
  } finally {
    await rm(shortcut, { recursive: true })
  }
}

/** A socket to the session's keeper, or null if none listens. */
export async function connectKeeper(dir: string): Promise<Socket | null> {
  try {
    return await dial(dir)
  } catch (error) {
    if (['ENOENT', 'ECONNREFUSED', 'ECONNRESET'].includes((error as NodeJS.ErrnoException).code ?? '')) return null
    throw error
  }
}

export function onKeeperFrames<Frame = KeeperFrame>(socket: Socket, onFrame: (frame: Frame) => void) {
  const split = lineSplitter()
  socket.setEncoding('utf8').on('data', (piece: string) => {
    for (const frame of split(piece).map(frameOf<Frame>)) if (frame) onFrame(frame)
  })
}
