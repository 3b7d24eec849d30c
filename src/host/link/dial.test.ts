import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocketServer } from 'ws'
import { HEARTBEAT_MS } from '../../protocol/live.ts'
import { speak } from '../../protocol/wire.ts'
import { createDialer } from './dial.ts'

test('a link that only looks open is dialled again, and the call that hung on it is made there', async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const reports = []
  let links = 0
  server.on('connection', (socket) => {
    const link = ++links
    const report = async (call) => void (reports.push([link, call]) === 1 && (await new Promise(() => {})))
    speak(socket, { report }, { code: 'hostOffline' })
      .sync({ sessionIds: [] })
      .catch(() => {})
  })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  const dialer = createDialer({ url: `ws://127.0.0.1:${server.address().port}`, hostToken: 'token', version: 'test' })
  onTestFinished(() => {
    dialer.close()
    vi.useRealTimers()
    server.close()
  })
  void dialer.run({ sync: async () => {} })

  const reported = dialer.calls.report('batch')
  await expect.poll(() => reports).toHaveLength(1)
  vi.advanceTimersByTime(3 * HEARTBEAT_MS)
  await reported
  expect(reports).toEqual([
    [1, 'batch'],
    [2, 'batch'],
  ])
})

test("the hub's commands and answers get through only in their shapes", async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const dialer = createDialer({ url: `ws://127.0.0.1:${server.address().port}`, hostToken: 'token', version: 'test' })
  onTestFinished(() => {
    dialer.close()
    server.close()
  })
  const stop = vi.fn(async () => {})
  void dialer.run({ sync: async () => {}, stop })
  const [socket] = await once(server, 'connection')
  const host = speak(socket, { readFile: async () => 7 }, { code: 'hostOffline' })
  const unreadable = (place) => ({ problem: { code: 'linkUnreadable', detail: expect.stringContaining(place) } })

  await expect(host.stop({ sessionId: ['one'] })).rejects.toMatchObject(unreadable('stop.sessionId'))
  await host.stop({ sessionId: 'one', force: true })
  expect(stop.mock.calls).toEqual([[{ sessionId: 'one' }]])

  await host.sync({ sessionIds: [] })
  const piece = dialer.calls.readFile({ runId: 'run', fileId: 'file', piece: 0 })
  await expect(piece).rejects.toMatchObject(unreadable('readFile'))
})
