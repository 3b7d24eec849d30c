import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { useHub } from '../support/hub.ts'
import { startPushService, TEXTS } from '../support/push-service.ts'
import { reply, scene } from '../support/scenes.ts'

const thorp = useHub()
let service
beforeAll(async () => {
  service = await startPushService()
  vi.stubEnv('THORP_PUSH_ORIGINS', service.origin)
})
afterAll(() => {
  vi.unstubAllEnvs()
  service.close()
})

const QUESTION = { ask: { question: 'Which secret plan?', options: ['This', 'That'] } }
const titles = ({ received }) => received.map(({ title }) => title)
const refusal = (call) =>
  call.then(
    () => null,
    (error) => error.problem.code,
  )

/** The API as a newly signed-in browser of the owner's calls it. */
async function signIn() {
  const { hash } = new URL((await thorp.api.auth.link({})).url)
  const { token } = await thorp.api.auth.redeem({ code: new URLSearchParams(hash.slice(1)).get('signin') })
  return thorp.apiWith(() => token)
}

async function subscribed({ api = undefined, texts = TEXTS } = {}) {
  api ??= await signIn()
  const device = service.device(texts)
  await api.push.subscribe(device.subscription)
  return Object.assign(device, { api })
}

test('a request is pushed once to each of its owner’s devices, in its language, also across a restart', async () => {
  const english = await subscribed()
  const japanese = await subscribed({ texts: { ...TEXTS, asks: '{{name}} が待っています' } })
  const other = await subscribed(await thorp.addPerson('Bystander'))
  const here = await scene(thorp, 'claude', { permissions: 'ask' })
  const asking = await here.mention([QUESTION, reply('Fine.')])
  const { id } = await asking.request()

  await expect
    .poll(() => english.received)
    .toEqual([{ title: '@claude needs you', tag: id, path: '/desk', waiting: 1 }])
  await expect.poll(() => titles(japanese)).toEqual(['@claude が待っています'])
  const { publicKey } = await english.api.push.status()
  expect(english.sender).toMatchObject({ publicKey, aud: service.origin })

  await thorp.restart()
  await thorp.api.desk.answer({ id, answer: { type: 'deny' } })
  await asking.ended()
  await here.ask([{ status: 500 }])
  await expect.poll(() => titles(english)).toEqual(['@claude needs you', '@claude failed'])
  expect(english.sender.publicKey).toBe(publicKey)
  expect(other.calls).toBe(0)
})

test('a request is also pushed to those who are named to answer it', async () => {
  const named = await thorp.addPerson('Deputy')
  const device = await subscribed(named)
  const here = await scene(thorp, 'claude', { permissions: 'ask' })
  await thorp.api.channels.addMember({ channel: here.channel, person: 'Deputy' })
  await thorp.cli('agent', 'set', here.channel, here.handle, '--answerers', 'Deputy')
  const asking = await here.mention([QUESTION, reply('Fine.')])
  const { id } = await asking.request()
  await expect.poll(() => device.received).toMatchObject([{ tag: id, waiting: 1 }])
  await named.api.desk.answer({ id, answer: { type: 'deny' } })
  await asking.ended()
})

test('an agent’s message is pushed once to those whom it addresses, and listed until they read it', async () => {
  const [owner, reader] = [await subscribed(), await subscribed(await thorp.addPerson('Reader'))]
  const here = await scene(thorp, 'claude')
  await thorp.api.channels.addMember({ channel: here.channel, person: 'Reader' })
  const { run } = await here.ask([reply('The secret plan is ready.', { to: ['Reader'] })])
  const title = `@${here.handle} wrote to you in #${here.channel}`
  const pushed = { title, tag: run.replyId, path: `/messages/${run.replyId}`, waiting: 0 }
  await expect.poll(() => reader.received).toEqual([pushed])

  // A reply changes the message that it is under.
  await here.say('Thanks', { thread: run.replyId })
  await reader.api.push.test()
  expect(titles(reader)).toEqual([title, 'It works'])
  expect(owner.calls).toBe(0)

  const [message] = await reader.api.push.addressed()
  expect(message.id).toBe(run.replyId)
  expect(await owner.api.push.addressed()).toEqual([])
  await reader.api.channels.markRead({ channel: here.channel, thread: message.threadId ?? undefined, seq: message.seq })
  expect(await reader.api.push.addressed()).toEqual([])
})

test('a mention and a direct message are pushed once and without their text, unless their place is muted', async () => {
  const reader = await subscribed(await thorp.addPerson('Reader'))
  const { channel, say } = await scene(thorp, 'claude')
  const { id: direct } = await thorp.api.directs.open({ person: 'Reader' })
  const root = await say('@Reader hush')
  await thorp.api.messages.react({ id: root.id, emoji: '+1' })
  await thorp.api.messages.edit({ id: root.id, text: '@Reader hush!' })
  await expect.poll(() => reader.calls).toBe(1)
  await reader.api.mutes.set({ channel, thread: root.id, muted: true })
  await say('@Reader in the muted thread', { thread: root.id })
  await reader.api.mutes.set({ channel, muted: true })
  await say('@Reader in the muted channel')
  await thorp.api.messages.post({ channel: direct, text: 'hush' })

  await expect.poll(() => titles(reader)).toEqual([`You wrote to you in #${channel}`, 'You sent you a direct message'])
  expect(JSON.stringify(reader.received)).not.toContain('hush')
  expect((await reader.api.mentions.list({ unread: true })).mentions).toHaveLength(3)
})

test('a busy service is tried again, and a subscription that is gone is dropped', async () => {
  const [busy, gone] = [await subscribed(), await subscribed()]
  busy.answers.push([503])
  gone.answers.push([410])
  const here = await scene(thorp, 'claude')
  await here.ask([{ status: 500 }])
  function later() {
    thorp.clock.advance(1)
    return titles(busy)
  }
  await expect.poll(later).toEqual([`@${here.handle} failed`])
  expect([busy.calls, gone.calls]).toEqual([2, 1])
  expect((await gone.api.push.status()).subscribed).toBe(false)
  expect(await refusal(gone.api.push.test())).toBe('pushOff')
})

test('an endpoint belongs to the device that subscribed last, until that unsubscribes', async () => {
  const first = await subscribed()
  const { api } = await thorp.addPerson('Successor')
  await api.push.subscribe(first.subscription)
  expect((await first.api.push.status()).subscribed).toBe(false)
  expect((await api.push.status()).subscribed).toBe(true)
  await api.push.unsubscribe()
  expect((await api.push.status()).subscribed).toBe(false)
})

test('a device that is signed out gets nothing more', async () => {
  const [left, stayed] = [await subscribed(), await subscribed()]
  await left.api.devices.revoke({})
  await (await scene(thorp, 'claude')).ask([{ status: 500 }])
  await expect.poll(() => stayed.calls).toBe(1)
  expect(left.calls).toBe(0)
})

test('the hub calls no address that was not allowed, directly or by a redirect', async () => {
  const stranger = await startPushService()
  const target = stranger.device()
  const device = await subscribed()
  expect(await refusal(device.api.push.subscribe(target.subscription))).toBe('pushServiceUnknown')
  device.answers.push([307, { location: target.subscription.endpoint }])
  expect(await refusal(device.api.push.test())).toBe('pushFailed')
  stranger.close()
  expect([device.calls, target.calls]).toEqual([1, 0])
})

test('a subscription needs a device and real keys', async () => {
  const { subscription } = service.device()
  expect(await refusal(thorp.api.push.subscribe(subscription))).toBe('pushNeedsDevice')
  const api = await signIn()
  for (const p256dh of ['short', `B${'A'.repeat(86)}`]) {
    const keys = { ...subscription.keys, p256dh }
    expect(await refusal(api.push.subscribe({ ...subscription, keys }))).toBe('invalidInput')
  }
})
