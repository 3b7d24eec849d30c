import { randomBytes } from 'node:crypto'
import { readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { useHub } from '../support/hub.ts'
import { contextOf, gate, reply, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'

const thorp = useHub()
let guest
beforeEach(async () => {
  guest = await thorp.addPerson('guest')
})

function watch(token) {
  const socket = new WebSocket(`${thorp.url.replace('http', 'ws')}/api/live`, {
    headers: { authorization: `Bearer ${token}` },
  })
  const frames = []
  socket.on('message', (data) => frames.push(JSON.parse(data)))
  return { frames, close: () => socket.terminate() }
}

async function snapshotFor(token) {
  const { frames, close } = watch(token)
  await expect.poll(() => frames.length).toBeGreaterThan(0)
  close()
  return frames[0].snapshot
}

test('an edit wakes nobody, and a deleted message leaves history, search and context', async () => {
  const here = await scene(thorp, 'claude')
  const [edited, deleted] = [await here.say('first wording'), await here.say('a regrettable word')]
  await here.say('in its thread', { thread: deleted.id })
  await thorp.cli('edit', edited.id, `@${here.handle} second wording`)
  await thorp.cli('delete', deleted.id)

  expect(await thorp.cli('runs', here.channel)).toEqual([])
  expect(await thorp.cli('history', here.channel)).toMatchObject([
    { editedAt: expect.any(Number) },
    { text: 'in its thread' },
    { problem: { code: 'editNamesAgent' } },
  ])
  expect(await thorp.cli('search', 'regrettable')).toEqual([])
  expect(await thorp.cli('search', '"first wording"')).toEqual([])
  expect(await thorp.cli('search', '"second wording"')).toMatchObject([{ id: edited.id }])
  const { requests } = await here.ask([reply('Done')], { thread: deleted.id })
  expect(contextOf(requests()[0]).map(({ text }) => text)).toEqual([
    `@${here.handle} second wording`,
    'in its thread',
    expect.stringContaining('An edit wakes nobody'),
  ])

  await guest.api.channels.addMember({ channel: here.channel, person: 'guest' })
  await expect(guest.api.messages.edit({ id: edited.id, text: 'forged' })).rejects.toThrow('not allowed')
  await expect(guest.api.messages.delete({ id: edited.id })).rejects.toThrow('not allowed')
})

test('deleting a queued mention stops its run before it begins', async () => {
  const here = await scene(thorp, 'claude')
  const held = gate()
  const first = await here.mention([held.step])
  const second = await here.mention([reply('Never')], { thread: first.message.id })
  await thorp.cli('delete', second.message.id)
  held.open(reply('Done'))
  await first.ended()
  expect([(await second.ended()).state, second.requests()]).toEqual(['stopped', []])
})

test('messages page in both directions', async () => {
  const here = await scene(thorp, 'claude')
  const said = []
  for (const text of 'abcde') said.push(await here.say(text))
  const page = async (range) => {
    const { messages, more } = await thorp.api.messages.list({ channel: here.channel, limit: 2, ...range })
    return [messages.map(({ text }) => text).join(''), more]
  }
  expect(await page({})).toEqual(['de', true])
  expect(await page({ before: said[2].seq })).toEqual(['ab', false])
  expect(await page({ after: said[0].seq })).toEqual(['bc', true])
  expect(await page({ after: said[2].seq })).toEqual(['de', false])
})

test('unread marks count what others wrote, by channel and by thread', async () => {
  const here = await scene(thorp, 'claude')
  await guest.api.channels.addMember({ channel: here.channel, person: 'guest' })
  const [one, two, three] = [await here.say('one'), await here.say('two'), await here.say('three')]
  const inThread = await here.say('reply', { thread: one.id })
  const unread = async (token) =>
    (await snapshotFor(token)).unread.filter(({ channelId }) => channelId === here.channelId)
  expect(await unread(thorp.address().token)).toEqual([])

  await guest.api.channels.markRead({ channel: here.channel, seq: one.seq })
  await thorp.cli('delete', two.id)
  expect(await unread(guest.token)).toEqual(
    expect.arrayContaining([
      { channelId: here.channelId, threadId: null, count: 1, firstSeq: three.seq },
      { channelId: here.channelId, threadId: one.id, count: 1, firstSeq: inThread.seq },
    ]),
  )
  await guest.api.channels.markRead({ channel: here.channel, seq: three.seq })
  await guest.api.channels.markRead({ channel: here.channel, thread: one.id, seq: inThread.seq })
  expect(await unread(guest.token)).toEqual([])
})

test('a private channel is hidden from lists, calls, files, search and live changes until one is a member', async () => {
  const live = watch(guest.token)
  const here = await scene(thorp, 'claude', { channel: { private: true } })
  writeFiles(thorp.dir, { 'plan.txt': 'plan' })
  await thorp.cli('post', here.channel, 'aardvark', '--attach', 'plan.txt')
  const { id, message } = await here.ask([{ text: 'aardvark too' }])
  const [{ attachments }] = await here.history()
  const file = () =>
    fetch(`${thorp.url}/api/files/${attachments[0].id}`, { headers: { authorization: `Bearer ${guest.token}` } })

  const { channel } = here
  const { messages, runs, channels, search, doctor } = guest.api
  const calls = [
    () => messages.list({ channel }),
    () => messages.get({ id: message.id }),
    () => messages.post({ channel, text: 'hi' }),
    () => channels.addMember({ channel, person: 'guest' }),
    () => doctor.check({ message: message.id }),
    ...['get', 'transcript', 'given', 'diff', 'stop', 'retry'].map((name) => () => runs[name]({ id })),
  ]
  for (const call of calls) await expect(call()).rejects.toThrow('There is no channel')
  expect((await file()).status).toBe(404)
  expect((await search.find({ text: 'aardvark' })).hits).toEqual([])
  await thorp.api.channels.create({ name: 'in-sight' })
  await expect.poll(() => JSON.stringify(live.frames)).toContain('in-sight')
  expect(JSON.stringify([live.frames, await channels.list(), await runs.list({})])).not.toContain(here.channelId)

  await thorp.cli('channel', 'add-member', channel, 'Guest')
  await expect.poll(() => live.frames.at(-1).snapshot?.channels.map(({ name }) => name)).toContain(channel)
  expect(await (await file()).text()).toBe('plan')
  live.close()
})

test('only members post, and only an owner answers requests and reads raw output', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'ask' })
  await expect(guest.api.messages.post({ channel: here.channel, text: 'hi' })).rejects.toThrow('not allowed')
  await guest.api.channels.addMember({ channel: here.channel, person: 'guest' })
  const mention = await here.mention([{ shell: 'echo raw$((6*7))output' }, reply('Done')])
  const { id } = await mention.request()
  await expect(guest.api.desk.answer({ id, answer: { type: 'approve' } })).rejects.toThrow('not allowed')
  await thorp.cli('approve', id)
  await mention.ended()

  const seenBy = async ({ runs, search }) =>
    JSON.stringify([await runs.transcript({ id: mention.id }), await search.find({ text: 'raw42output' })])
  expect((await seenBy(thorp.api)).match(/raw42output/g)).toHaveLength(2)
  expect(await seenBy(guest.api)).not.toContain('raw42output')
})

describe('attachments', () => {
  test('come back byte for byte, go with their message, and have a limit', async () => {
    const here = await scene(thorp, 'claude')
    const bytes = randomBytes(3_000_000)
    writeFiles(thorp.dir, { 'Shot.PNG': bytes, 'page.svg': '<svg/>', 'huge.bin': '' })
    const { id } = await thorp.cli('post', here.channel, '', '--attach', 'Shot.PNG', '--attach', 'page.svg')
    const [{ attachments }] = await here.history()
    expect(attachments).toMatchObject([{ type: 'image/png', size: bytes.length }, { type: 'application/octet-stream' }])
    await thorp.cli('download', attachments[0].id, 'copy.png')
    expect(readFileSync(join(thorp.dir, 'copy.png')).equals(bytes)).toBe(true)
    await expect(here.say('again', { attachments: [attachments[0].id] })).rejects.toThrow('another message')

    await thorp.cli('delete', id)
    expect((await thorp.run(['download', attachments[0].id, 'gone.png'])).stderr).toContain('no such file')
    truncateSync(join(thorp.dir, 'huge.bin'), 50_000_001)
    expect((await thorp.run(['post', here.channel, 'x', '--attach', 'huge.bin'])).stderr).toContain('50 MB')
  })
})

test('a deleted reply no longer counts', async () => {
  const { channel, say } = await scene(thorp)
  const root = await say('root')
  const first = await say('first', { thread: root.id })
  thorp.clock.sleep(1)
  const { id } = await say('second', { thread: root.id })
  for (const _ of [1, 2]) await thorp.api.messages.delete({ id })
  expect((await thorp.api.messages.list({ channel })).messages).toMatchObject([
    { replyCount: 1, lastReplyAt: first.createdAt },
  ])
})
