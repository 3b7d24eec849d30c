import type { Socket } from 'node:net'
import type { HostFrame, KeeperFrame } from '../../protocol/keeper.ts'
import type { TerminalCalls, TerminalCommands, TerminalFrame, ViewerMessage } from '../../protocol/terminal.ts'
import { connectKeeper, onKeeperFrames } from '../keepers/keeper-link.ts'

const write = (socket: Socket | null | undefined, frame: HostFrame | ViewerMessage) =>
  socket?.write(`${JSON.stringify(frame)}\n`)

/** Gives each viewer a connection of its own to the keeper. `folderOf` throws if a session cannot be shown. */
export function createViewers(calls: TerminalCalls, folderOf: (sessionId: string) => Promise<string>) {
  const viewers = new Map<string, Promise<Socket | null>>()
  const socketOf = (viewerId: string) => viewers.get(viewerId)?.catch(() => null)

  async function closeTerminal({ viewerId }: { viewerId: string }) {
    const socket = socketOf(viewerId)
    viewers.delete(viewerId)
    ;(await socket)?.end().unref()
  }

  const commands: TerminalCommands = {
    async openTerminal({ viewerId, sessionId, cols, rows }) {
      if (viewers.has(viewerId)) return
      function show(frame: TerminalFrame) {
        if (viewers.has(viewerId)) calls.showTerminal({ viewerId, frame }).catch(() => closeTerminal({ viewerId }))
      }
      async function open() {
        const socket = await connectKeeper(await folderOf(sessionId))
        if (!socket) show({ type: 'ended' })
        else {
          socket.on('close', () => show({ type: 'ended' }))
          onKeeperFrames<KeeperFrame | TerminalFrame>(socket, (frame) => {
            if (frame.type !== 'grew' && frame.type !== 'call') show(frame)
          })
        }
        write(socket, { type: 'view', cols, rows })
        return socket
      }
      viewers.set(viewerId, open())
      await viewers.get(viewerId)
    },
    async tellTerminal({ viewerId, message }) {
      write(await socketOf(viewerId), message)
    },
    closeTerminal,
  }

  return { commands, close: () => Promise.all([...viewers.keys()].map((viewerId) => closeTerminal({ viewerId }))) }
}
