import type { WebSocket } from 'ws'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { versionProblem } from '../../protocol/wire.ts'
import { isOffline } from '../core/hosts.ts'
import type { Hub } from '../core/hub.ts'
import { keepAlive } from '../core/keep-alive.ts'
import { callsFrom } from '../link/calls.ts'
import { connectHost, disconnectHost } from '../link/connect.ts'

/** The links of hosts on other machines. A host's new link takes the place of its last. */
export function createLinks(hub: Hub, version: string) {
  const open = new Map<string, { socket: WebSocket; gone: Promise<void> }>()

  async function serve(socket: WebSocket, id: string, before: Promise<void> | undefined): Promise<void> {
    const closed = new Promise((resolve) => socket.once('close', resolve))
    keepAlive(socket)
    const { speakChecked } = await import('../link/checked.ts')
    // A call would wait for ever on a socket that closed before anything listened for that.
    if (socket.readyState !== socket.OPEN) return before
    const host = hub.hosts.get(id)
    const commands = speakChecked(hub, socket, callsFrom(hub, host, { remote: true }), {
      code: 'hostOffline',
      params: { name: host.name },
    })
    async function refuse(problem: Problem) {
      hub.hosts.change(id, { problem })
      await commands.refused({ problem }).catch(() => {})
    }
    try {
      await before
      const problem = versionProblem(version, await commands.hello())
      if (problem) await refuse(problem)
      else {
        await connectHost(hub, id, commands)
        await commands.welcome()
        await closed
      }
    } catch (error) {
      if (toProblem(error).code === 'linkUnreadable') await refuse(toProblem(error))
      else if (!isOffline(error)) hub.log(error)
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
