import type { WebSocket } from 'ws'
import type { HostCommands } from '../../protocol/link.ts'
import { type Greeting, speak, versionProblem } from '../../protocol/wire.ts'
import { keepAlive } from '../http/keep-alive.ts'
import type { Hub } from '../hub.ts'
import { callsFrom } from './calls.ts'
import { connectHost, disconnectHost } from './connect.ts'
import { isOffline } from './hosts.ts'

/** The links of hosts on other machines. A host's new link takes the place of its last. */
export function createLinks(hub: Hub, version: string) {
  const open = new Map<string, { socket: WebSocket; gone: Promise<void> }>()

  async function serve(socket: WebSocket, id: string, before: Promise<void> | undefined): Promise<void> {
    const closed = new Promise((resolve) => socket.once('close', resolve))
    keepAlive(socket)
    const host = hub.hosts.get(id)
    const commands = speak<HostCommands & Greeting>(socket, callsFrom(hub, host, { fleeting: true }), {
      code: 'hostOffline',
      params: { name: host.name },
    })
    try {
      await before
      const problem = versionProblem(version, await commands.hello())
      if (problem) {
        hub.hosts.change(id, { problem })
        await commands.refused({ problem })
      } else {
        await connectHost(hub, id, commands)
        await commands.welcome()
        await closed
      }
    } catch (error) {
      if (!isOffline(error)) hub.log(error)
    }
    socket.terminate()
    await disconnectHost(hub, id, commands)
  }

  return (socket: WebSocket, id: string): void => {
    const last = open.get(id)
    last?.socket.terminate()
    open.set(id, { socket, gone: serve(socket, id, last?.gone).catch(hub.log) })
  }
}
