import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { beforeEach, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { contract } from '../../src/protocol/contract.ts'
import { useHub } from '../support/hub.ts'

const thorp = useHub()
let bearer
beforeEach(() => {
  bearer = { authorization: `Bearer ${thorp.address().token}` }
})

async function send(path, headers = {}, body = '{}', method = 'POST') {
  const sent = request(thorp.url + path, { method, headers: { 'content-type': 'application/json', ...headers } })
  const [response] = await once(sent.end(method === 'POST' ? body : undefined), 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

const calls = Object.entries(contract).flatMap(([group, calls]) => Object.keys(calls).map((c) => `/api/${group}/${c}`))

const paths = [...calls, '/api/files', '/api/files/file_0']

const sockets = ['/api/live', '/api/link', '/api/terminal/ses_0']

function openSocket(headers, path = '/api/live') {
  const socket = new WebSocket(thorp.url + path, { headers })
  const frames = []
  socket.on('message', (data) => frames.push(JSON.parse(data)))
  return { socket, frames }
}

test('every call but redeeming a link needs a token', async () => {
  for (const path of paths.filter((path) => !/auth.(redeem|join)/.test(path))) {
    expect([path, (await send(path)).status]).toEqual([path, 401])
    expect([path, (await send(path, { authorization: 'Bearer wrong' })).status]).toEqual([path, 401])
  }
})

test.each([
  { host: 'rebound.example.test' },
  { host: '127.0.0.1.example.test' },
  { origin: 'http://other.example.test' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
])('%j is refused by every call, page and socket, even with a token', async (foreign) => {
  const headers = { ...bearer, ...foreign }
  for (const path of paths) expect([path, (await send(path, headers)).status]).toEqual([path, 403])
  expect((await send('/', headers, '', 'GET')).status).toBe(403)
  expect((await send('/api/files/file_0', headers, '', 'GET')).status).toBe(403)
  for (const path of sockets) await expect(once(openSocket(headers, path).socket, 'open')).rejects.toThrow('403')
})

test('a download and every socket need a token, and the link a machine’s', async () => {
  for (const headers of [{}, { authorization: 'Bearer wrong' }]) {
    expect((await send('/api/files/file_0', headers, '', 'GET')).status).toBe(401)
    for (const path of sockets) await expect(once(openSocket(headers, path).socket, 'open')).rejects.toThrow('401')
  }
  await expect(once(openSocket(bearer, '/api/link').socket, 'open')).rejects.toThrow('401')
})

test.each([
  ['broken JSON', '{', 400, 'notJson'],
  ['a missing field', '{"channel":"x"}', 400, 'invalidInput'],
  ['an unknown channel', '{"channel":"x","text":"hi"}', 404, 'noSuchChannel'],
  ['a message past the limit', JSON.stringify({ channel: 'x', text: 'a'.repeat(100_001) }), 400, 'invalidInput'],
  ['a body past the limit', JSON.stringify({ channel: 'x', text: 'a'.repeat(1_000_001) }), 413, 'tooLarge'],
])('%s gets an error that names the cause', async (_, body, status, code) => {
  const response = await send('/api/messages/post', bearer, body)
  expect([response.status, JSON.parse(response.body).problem.code]).toEqual([status, code])
})

test('a client gets a snapshot, then numbered changes, and resumes from its last number', async () => {
  await thorp.api.channels.create({ name: 'live' })
  const first = openSocket(bearer)
  await expect
    .poll(() => first.frames)
    .toMatchObject([{ type: 'snapshot', snapshot: { channels: [{ name: 'live' }] } }])
  const [{ epoch, seq }] = first.frames
  await thorp.api.messages.post({ channel: 'live', text: 'one' })
  await expect.poll(() => first.frames[1]).toMatchObject({ seq: seq + 1, changes: [{ message: { text: 'one' } }] })
  first.socket.terminate()

  await thorp.api.messages.post({ channel: 'live', text: 'two' })
  const resumed = openSocket(bearer, `/api/live?epoch=${epoch}&after=${seq + 1}`)
  const stale = openSocket(bearer, `/api/live?epoch=earlier&after=${seq + 1}`)
  await expect.poll(() => resumed.frames[0]).toMatchObject({ seq: seq + 2, changes: [{ message: { text: 'two' } }] })
  await expect.poll(() => stale.frames[0]?.type).toBe('snapshot')
  for (const { socket } of [resumed, stale]) socket.terminate()
})
