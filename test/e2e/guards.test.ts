import { once } from 'node:events'
import { statSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { contract } from '../../src/protocol/contract.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
let bearer
beforeAll(async () => {
  thorp = await startThorp()
  bearer = { authorization: `Bearer ${thorp.address().token}` }
})
afterAll(() => thorp.close())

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

test('a sign-in link works once, stays on this Thorp, and its token outlives a restart', async () => {
  const { url } = await thorp.cli('open', '//other.example.test/desk', '--print')
  expect(new URL(url).origin).toBe(thorp.url)
  const body = JSON.stringify({ code: new URL(url).hash.replace('#signin=', '') })
  const { token } = JSON.parse((await send('/api/auth/redeem', {}, body)).body)
  expect(JSON.parse((await send('/api/auth/redeem', {}, body)).body).problem.code).toBe('linkExpired')

  await thorp.kill()
  await thorp.start()
  expect((await send('/api/channels/list', bearer)).status).toBe(401)
  bearer = { authorization: `Bearer ${token}` }
  expect((await send('/api/channels/list', bearer)).status).toBe(200)
})

test('tokens and the database lie in a folder that only their owner can open', () => {
  expect(statSync(join(thorp.data, 'private')).mode & 0o777).toBe(0o700)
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

test('pages load nothing from elsewhere, at any address', async () => {
  const page = await send('/channels/v1.2', {}, '', 'GET')
  expect(page.status).toBe(200)
  expect(page.headers['content-security-policy']).toContain("default-src 'self'")
  expect((await send('/%2e%2e/thorp.js', {}, '', 'GET')).body).toBe(page.body)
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
