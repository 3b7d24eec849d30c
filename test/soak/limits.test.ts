import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { gzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { limits } from '../../src/protocol/limits.ts'
import { COSTLY_TEXTS } from '../support/costly-texts.ts'
import { readJournal } from '../support/keeper.ts'
import { gate, scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

/** A Claude Code of a later day, with new events and with lines that are too deep, huge and too long. */
const NEWER_CLAUDE = `#!/usr/bin/env node
const say = (message) => console.log(typeof message === 'string' ? message : JSON.stringify(message))
const state = (state) => say({ type: 'system', subtype: 'session_state_changed', state })
const result = (length) => say({ type: 'user', message: { content: [{ type: 'tool_result', content: 'x'.repeat(length) }] } })
if (!process.argv.includes('-p')) say({ loggedIn: true })
else require('node:readline').createInterface(process.stdin).on('line', (line) => {
  const { type, request_id } = JSON.parse(line)
  if (type !== 'user') return say({ type: 'control_response', response: { request_id, response: { added: ['thorp'] } } })
  state('running')
  say({ type: 'new_kind' })
  say('{"type":"assistant","message":{"content":[{"type":"tool_use","input":' + '['.repeat(1e5) + ']'.repeat(1e5) + '}]}}')
  result(20e6)
  result(${limits.lineLength})
  say({ type: 'assistant', message: { content: [{ type: 'text', text: 'Still here' }] } })
  state('dreaming')
  setInterval(() => require('node:fs').existsSync(process.env.HOME + '/go') && state('idle'), 50)
})
`

let [thorp, here] = []
beforeAll(async () => {
  thorp = await startThorp({
    env: { NODE_OPTIONS: '--max-old-space-size=160' },
    before({ dir, env }) {
      env.THORP_CLAUDE_PATH = join(dir, 'newer-claude.cjs')
      writeFileSync(env.THORP_CLAUDE_PATH, NEWER_CLAUDE, { mode: 0o755 })
    },
  })
  here = await scene(thorp, 'acp', { permissions: 'ask', command: thorp.models.acpCommand() })
})
afterAll(async () => {
  await thorp.close()
  expect(thorp.log).toBe('')
})

async function send(path, body, token = thorp.address().token) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/x-www-form-urlencoded' }
  const response = await fetch(`${thorp.url}/api/${path}`, { method: 'POST', headers, body, duplex: 'half' })
  const text = await response.text()
  expect(text.length).toBeLessThan(5000)
  return [response.status, JSON.parse(text).problem?.code]
}

/** Repeats a call until it is refused. A minute may end on the way, so that takes up to twice the limit. */
async function untilRefused(limit, call) {
  for (let taken = 0; taken <= 2 * limit; taken++) {
    const refusal = await call()
    if (refusal) return { taken, refusal }
  }
}

test.each([
  ['JSON under another content type', '\ufeff{"paths":[]}', [200, undefined]],
  ['a form', 'paths[999999999]=a', [400, 'notJson']],
  ['endless nesting', `{"paths":${'['.repeat(400_000)}${']'.repeat(400_000)}}`, [400, 'tooIntricate']],
  ['an endless list', `{"paths":[${'1,'.repeat(490_000)}1]}`, [400, 'tooIntricate']],
  ['a list that is wrong throughout', `{"paths":[${'1,'.repeat(9000)}1]}`, [400, 'invalidInput']],
  ['a body of no stated length past the limit', Readable.from(['"', 'a'.repeat(1_000_000), '"']), [413, 'tooLarge']],
])('%s gets a short answer', async (_, body, answer) => {
  expect(await send('storage/clean', body)).toEqual(answer)
})

test('a caller with no token is read no further than a sign-in needs', async () => {
  expect(await send('auth/redeem', JSON.stringify({ code: 'a'.repeat(10_000) }), 'none')).toEqual([413, 'tooLarge'])
})

test('an attachment is taken up to its limit, and a message up to its number of them', async () => {
  const upload = (...sizes) =>
    send(`files?channel=${here.channel}&name=a`, Readable.from(sizes.map((size) => Buffer.alloc(size))))
  expect(await upload(limits.attachmentBytes)).toEqual([200, undefined])
  expect(await upload(limits.attachmentBytes, 1)).toEqual([413, 'tooLarge'])
  await expect(here.say('', { attachments: Array(21).fill('file') })).rejects.toThrow('20')
})

test('the costliest texts are posted, kept whole, found and given to an agent', async () => {
  const began = performance.now()
  for (const text of Object.values(COSTLY_TEXTS)) {
    const message = await here.say(`@nobody needle ${text}`)
    expect(message.text === `@nobody needle ${text}`.trimEnd()).toBe(true)
  }
  expect((await thorp.api.search.find({ text: 'needle' })).hits).toHaveLength(Object.keys(COSTLY_TEXTS).length)
  // They take a second or two together, and any one of them minutes if a step is quadratic.
  expect(performance.now() - began).toBeLessThan(40_000)
  // All the near misses mean one agent.
  expect((await here.history()).filter(({ kind }) => kind === 'notice')).toHaveLength(1)
  const { run, requests } = await here.ask([{ text: 'Read' }])
  expect([run.state, requests()[0].text.length < 100_000]).toEqual(['done', true])
})

test('a person who posts too fast is told to wait, loses nothing, and holds up nobody else', async () => {
  const { api } = await thorp.addPerson('flood')
  await api.channels.create({ name: 'flood' })
  const text = '.'.repeat(limits.messageLength)
  const { taken, refusal } = await untilRefused(100, () =>
    api.messages.post({ channel: 'flood', text }).then(
      () => null,
      ({ problem }) => problem,
    ),
  )
  expect([taken >= 100, refusal.code]).toEqual([true, 'tooFast'])
  expect((await api.messages.list({ channel: 'flood', limit: 1000 })).messages).toHaveLength(taken)
  await here.say('Still here')
})

test('a run that calls its tools too fast is told to wait, and can still reply', async () => {
  const held = gate()
  const mention = await here.mention([held.step])
  await held.reached
  const sessions = join(thorp.data, 'private/sessions')
  const recordIn = (name) => JSON.parse(readFileSync(join(sessions, name, 'session.json'), 'utf8'))
  const { worktree } = await mention.now()
  const name = readdirSync(sessions).find((name) => recordIn(name).worktree === worktree)
  async function post(input) {
    const response = await fetch(`http://127.0.0.1:${readJournal(join(sessions, name))[0].port}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${recordIn(name).token}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'channel_post', arguments: input },
      }),
    })
    return /[^"]*a minute[^"]*/.exec(await response.text())?.[0]
  }
  const { taken, refusal } = await untilRefused(10, () =>
    post({ text: '.'.repeat(limits.messageLength), final: false }),
  )
  expect([taken >= 10, refusal]).toEqual([true, expect.stringContaining('limit of 1000')])
  await post({ text: 'Done' })
  held.open({ text: 'ok' })
  await mention.ended()
  expect(await mention.answers()).toMatchObject([{ text: 'Done' }])
})

test('wrong sign-in codes are soon turned away, and never a right one', async () => {
  const { taken, refusal } = await untilRefused(60, async () => {
    const answer = await send('auth/redeem', '{"code":"wrong"}', 'none')
    return answer[0] === 401 ? null : answer
  })
  expect([taken >= 60, refusal]).toEqual([true, [429, 'tooManyCodes']])
  const code = (await thorp.api.auth.link({})).url.split('#signin=')[1]
  expect(await send('auth/redeem', JSON.stringify({ code }), 'none')).toEqual([200, undefined])
})

test.each([
  ['says anything', 'hello', 1008],
  ['sends a large frame', 'a'.repeat(2000), 1009],
])('a live socket that %s is closed', async (_, frame, code) => {
  const socket = new WebSocket(`${thorp.url}/api/live`, ['thorp', `bearer.${thorp.address().token}`])
  await once(socket, 'open')
  socket.send(frame)
  expect((await once(socket, 'close'))[0]).toBe(code)
})

test('a newer CLI with lines past the limits is shown as unknown, and its run ends well', async () => {
  const mention = await (await scene(thorp, 'claude')).mention([])
  const texts = async () => JSON.stringify(await thorp.api.runs.transcript({ id: mention.id }))
  await expect.poll(texts, { interval: 250 }).toContain('Still here')
  await expect.poll(async () => (await mention.now()).session.status).toBe('unknown')
  writeFileSync(join(thorp.home, 'go'), '')
  expect((await mention.ended()).state).toBe('done')
  expect(await mention.answers()).toMatchObject([{ text: 'Still here' }])
})

test('an export whose line never ends is refused', async () => {
  const path = join(thorp.dir, 'endless.gz')
  writeFileSync(path, Buffer.concat([gzipSync('{"thorp":"export",'), ...Array(300).fill(gzipSync(' '.repeat(1e6)))]))
  const env = { THORP_HOME: join(thorp.dir, 'empty'), THORP_DATABASE_URL: '' }
  expect(await thorp.run(['import', path], { env })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('damaged'),
  })
})

test('a flood of uploads is refused', async () => {
  const { uploads } = limits.perMinute
  const { taken, refusal } = await untilRefused(uploads, async () => {
    const answer = await send(`files?channel=${here.channel}&name=a.txt`, 'a')
    return answer[0] === 200 ? null : answer
  })
  expect([taken >= uploads - 10, refusal]).toEqual([true, [429, 'tooFast']])
})

test('a flood of sockets is refused', async () => {
  const { sockets } = limits.perMinute
  const { taken, refusal } = await untilRefused(sockets, () => {
    const socket = new WebSocket(`${thorp.url}/api/live`, ['thorp', `bearer.${thorp.address().token}`])
    return once(socket, 'open').then(() => socket.close(), String)
  })
  expect([taken >= sockets - 10, refusal]).toEqual([true, expect.stringContaining('429')])
})
