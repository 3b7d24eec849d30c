import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { HEARTBEAT_MS } from '../../protocol/live.ts'
import { keepAlive } from './keep-alive.ts'

test('a socket stays while it answers, and is ended once it only looks open', async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`)
  const [[socket]] = await Promise.all([once(server, 'connection'), once(client, 'open')])
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => {
    vi.useRealTimers()
    client.terminate()
    server.close()
  })
  keepAlive(socket)
  for (let beat = 0; beat < 3; beat++) {
    vi.advanceTimersByTime(HEARTBEAT_MS)
    await once(socket, 'pong')
  }

  client.pause()
  vi.advanceTimersByTime(HEARTBEAT_MS)
  expect(socket.readyState).toBe(WebSocket.OPEN)
  vi.advanceTimersByTime(HEARTBEAT_MS)
  await once(socket, 'close')
  expect(vi.getTimerCount()).toBe(0)
})
