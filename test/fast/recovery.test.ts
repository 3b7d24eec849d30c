import { expect, onTestFinished, test, vi } from 'vitest'
import { LINK_VERSION } from '../../src/protocol/wire.ts'
import { useHub } from '../support/hub.ts'
import { startPushService } from '../support/push-service.ts'
import { reply, scene } from '../support/scenes.ts'
import { codeOf, listenLive, outcomeOf } from '../support/team.ts'

const thorp = useHub()
const DAY = 24 * 60

async function redeem(link) {
  const { token } = await thorp.api.auth.redeem(codeOf(await link))
  return thorp.apiWith(() => token)
}
/** The API as whoever opens the owner's link for that person. */
const signInAgain = (name) => redeem(thorp.api.people.invite({ name, again: true }))
const namesFor = async (api) => (await api.channels.list()).map(({ name }) => name)
const noticesIn = async (api, channel) =>
  (await api.messages.list({ channel })).messages.flatMap(({ problem }) => problem?.code ?? [])

/** Ben has #diary to himself, and shares #pair with Cleo. Both are private. */
async function team() {
  const [ben, cleo] = [await thorp.addPerson('Ben'), await thorp.addPerson('Cleo')]
  for (const name of ['diary', 'open', 'pair']) await ben.api.channels.create({ name, private: name !== 'open' })
  await ben.api.channels.addMember({ channel: 'pair', person: 'Cleo' })
  for (const channel of ['diary', 'pair']) await ben.api.messages.post({ channel, text: 'hush' })
  return { ben, cleo }
}

test('using the link ends the old devices and tells them why; making it ends nothing', async () => {
  const { ben, cleo } = await team()
  const { token } = await ben.api.devices.createToken({ name: 'script' })
  const [live, ownLink] = [await listenLive(thorp.url, ben.token), await ben.api.auth.link({})]
  const link = await thorp.api.people.invite({ name: 'Ben', again: true })
  expect(await namesFor(ben.api)).toHaveLength(3)

  const taken = await redeem(link)
  await live.closed
  for (const api of [ben.api, thorp.apiWith(() => token)]) {
    const { problem } = await api.channels.list().catch((error) => error)
    expect(problem).toMatchObject({ code: 'signedOut', params: { by: 'You' }, detail: /signed you in again/ })
  }
  expect(await outcomeOf(redeem(ownLink))).toBe('linkExpired')
  expect(await taken.devices.list()).toHaveLength(1)
  const [owner, seen] = await cleo.api.people.list()
  expect(seen).toMatchObject({ id: ben.id, signedInAgain: { by: owner.id } })
})

test('a subscribed device hears of the link as soon as it is made', async () => {
  const service = await startPushService()
  onTestFinished(service.close)
  vi.stubEnv('THORP_PUSH_ORIGINS', service.origin)
  onTestFinished(() => void vi.unstubAllEnvs())
  const device = service.device()
  await (await thorp.addPerson('Ben')).api.push.subscribe(device.subscription)
  await thorp.api.people.invite({ name: 'Ben', again: true })
  await expect.poll(() => device.received).toMatchObject([{ title: 'You made a link that signs in as you' }])
})

test('a private channel stays shut until another member lets them in, however long that takes', async () => {
  const { cleo } = await team()
  await cleo.api.channels.create({ name: 'old', private: true })
  await cleo.api.channels.addMember({ channel: 'old', person: 'Ben' })
  await cleo.api.channels.update({ channel: 'old', archived: true })
  const taken = await signInAgain('Ben')
  expect(await namesFor(taken)).toEqual(['open'])
  expect((await taken.search.find({ text: 'hush' })).hits).toEqual([])
  const attempts = [
    taken.messages.list({ channel: 'pair' }),
    taken.channels.addMember({ channel: 'pair', person: 'Ben' }),
    taken.channels.update({ channel: 'pair', private: false }),
    thorp.api.channels.addMember({ channel: 'pair', person: 'Ben' }),
  ]
  expect(new Set(await Promise.all(attempts.map(outcomeOf)))).toEqual(new Set(['noSuchChannel']))

  thorp.clock.sleep(30 * DAY)
  await expect.poll(() => namesFor(taken)).toEqual(['diary', 'open'])
  for (const channel of ['old', 'pair']) await cleo.api.channels.addMember({ channel, person: 'Ben' })
  expect(await noticesIn(taken, 'pair')).toEqual(['lockedOut', 'letBackIn'])
  expect(await namesFor(taken)).toHaveLength(4)
  expect((await taken.people.recovery()).lockouts).toEqual([])
})

test('the wait lasts a week through a restart, and starts anew with each link and when the last member goes', async () => {
  await team()
  await signInAgain('Ben')
  thorp.clock.sleep(6 * DAY)
  const taken = await signInAgain('Ben')
  thorp.clock.sleep(6 * DAY)
  await thorp.api.people.revoke({ person: 'Cleo' })
  await thorp.restart()
  expect(await namesFor(taken)).toEqual(['open'])
  thorp.clock.sleep(DAY)
  await expect.poll(() => namesFor(taken)).toEqual(['diary', 'open'])
  thorp.clock.sleep(6 * DAY)
  await expect.poll(() => namesFor(taken)).toEqual(['diary', 'open', 'pair'])
  expect(await noticesIn(taken, 'diary')).toEqual(['lockedOut', 'backAfterWait'])
})

test('somebody who is removed or revoked while locked out does not come back', async () => {
  const { ben, cleo } = await team()
  await cleo.api.channels.create({ name: 'hers', private: true })
  await cleo.api.channels.addMember({ channel: 'hers', person: 'Ben' })
  const taken = await signInAgain('Ben')
  await cleo.api.channels.removeMember({ channel: 'hers', person: 'Ben' })
  expect((await taken.people.recovery()).lockouts).toHaveLength(2)
  expect(await cleo.api.channels.list()).toMatchObject([{ lockedOutIds: [] }, {}, { lockedOutIds: [ben.id] }])
  await thorp.api.people.revoke({ person: 'Ben' })
  expect((await cleo.api.channels.list()).at(-1)).toMatchObject({ ownerId: cleo.id, lockedOutIds: [] })
})

test('only the recovery code from before opens the channels, once, and for the device that gives it alone', async () => {
  const { ben } = await team()
  const replaced = await ben.api.people.createRecoveryCode()
  const { code } = await ben.api.people.createRecoveryCode()
  expect(await outcomeOf(ben.api.people.recover({ code }))).toBe('notLockedOut')

  const forged = await (await signInAgain('Ben')).people.createRecoveryCode()
  const taken = await signInAgain('Ben')
  for (const wrong of [forged, replaced, { code: '' }]) {
    expect(await outcomeOf(taken.people.recover(wrong))).toBe('wrongRecoveryCode')
  }
  const machine = { name: 'planted', link: LINK_VERSION, version: '1' }
  const { token } = await thorp.api.auth.join({ ...codeOf(await taken.auth.link({})), ...machine })
  const planted = thorp.apiWith(() => token)
  const real = await redeem(planted.auth.link({}))
  expect(await real.people.recover({ code: ` ${code.toUpperCase().replaceAll('-', ' ')}\n` })).toEqual({ opened: 2 })
  expect(await noticesIn(real, 'pair')).toEqual(['lockedOut', 'backByCode'])
  for (const api of [taken, planted]) expect(await outcomeOf(api.channels.list())).toBe('signedOut')

  await thorp.api.hosts.revoke({ host: 'planted' })
  const next = await signInAgain('Ben')
  for (const spent of [{ code }, forged]) expect(await outcomeOf(next.people.recover(spent))).toBe('wrongRecoveryCode')
})

test("the link opens no run of a private channel, no shared session, and no other owner's requests", async () => {
  const ben = await thorp.addMachine('Ben')
  const here = await scene(ben, 'claude', { channel: { private: true } })
  const { run } = await here.ask([reply('hush')], { text: 'hush' })
  await here.ask([{ status: 500 }], { text: 'hush' })
  const open = await scene(thorp, 'codex', { answerers: ['Ben'] })
  await thorp.host.shows('ses_shared', {}, { task: 'hush' })
  await thorp.api.sessions.share({ id: 'ses_shared', people: ['Ben'] })
  expect(await ben.api.sessions.list({ all: true })).toHaveLength(3)
  await thorp.api.hosts.revoke({ host: ben.hostId })

  const { token } = await thorp.api.auth.redeem(codeOf(await thorp.api.people.invite({ name: 'Ben', again: true })))
  const taken = thorp.apiWith(() => token)
  expect(await taken.sessions.list({ all: true })).toEqual([])
  for (const call of ['get', 'history', 'changes']) {
    expect(await outcomeOf(taken.sessions[call]({ id: run.sessionId }))).toBe('noSuchSession')
  }
  expect(await taken.agents.list({ channel: open.channel })).toMatchObject([{ answerers: [] }])
  expect(JSON.stringify((await listenLive(thorp.url, token)).frames)).not.toContain('hush')
})

test("a paused exchange is not at a locked-out channel owner's desk", async () => {
  const ben = await thorp.addPerson('Ben')
  await ben.api.channels.create({ name: 'room', private: true, room: true, turnLimit: 1 })
  await ben.api.channels.addMember({ channel: 'room', person: 'You' })
  await thorp.api.channels.update({ channel: 'room', repo: thorp.noRepo.path })
  for (const provider of ['claude', 'codex']) await thorp.api.agents.add({ channel: 'room', provider })
  const script = thorp.models.script([reply('Yours.', { to: ['codex'] })])
  await thorp.api.messages.post({ channel: 'room', text: `@claude ${script}` })
  await expect.poll(() => ben.api.desk.list()).toMatchObject([{ kind: 'pause' }])
  const [{ id }] = await ben.api.desk.list()

  const taken = await signInAgain('Ben')
  expect(await taken.desk.list()).toEqual([])
  expect(await outcomeOf(taken.desk.answer({ id, answer: { type: 'approve' } }))).toBe('forbidden')
})
