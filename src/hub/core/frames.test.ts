import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { serveRelay } from '../../../test/support/terminal-stream.ts'
import { limits } from '../../protocol/limits.ts'

test('a viewer that floods a terminal is told why it is cut off, and its answers to output do not count', async () => {
  const told = { input: 0, drawn: 0 }
  const relay = await serveRelay(() => ({
    async openTerminal({ viewerId }) {
      for (const data of 'abc') await relay.calls.showTerminal({ viewerId, frame: { type: 'output', data } })
    },
    tellTerminal: async ({ message }) => told[message.type]++,
    closeTerminal: async () => {},
  }))
  onTestFinished(relay.close)
  const socket = new WebSocket(`${relay.url}/api/terminal/one`, ['thorp'])
  const frames = []
  socket.on('message', (data) => frames.push(JSON.parse(data)))
  await expect.poll(() => frames).toHaveLength(3)
  for (const _ of frames) socket.send('{"type":"drawn","length":1}')
  for (let n = 0; n < limits.perMinute.terminalFrames + 10; n++) socket.send('{"type":"input","data":"a"}')
  await once(socket, 'close')
  expect(frames.at(-1)).toMatchObject({ type: 'ended', problem: { code: 'tooFast' } })
  expect(told).toEqual({ input: limits.perMinute.terminalFrames, drawn: 3 })
})
