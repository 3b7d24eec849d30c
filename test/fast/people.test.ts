import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { listenLive, outcomeOf } from '../support/team.ts'

const thorp = useHub()

const codeOf = ({ url }) => ({ code: url.split('#signin=')[1] })
const redeem = (link) => outcomeOf(thorp.api.auth.redeem(codeOf(link)))

test('an invitation works once, and not after it is withdrawn or a week old', async () => {
  const { api } = thorp
  const used = await thorp.cli('invite', 'first')
  expect([await redeem(used), await redeem(used)]).toEqual(['ok', 'linkExpired'])
  expect(await outcomeOf(api.people.invite({ name: 'ＦＩＲＳＴ' }))).toBe('nameTaken')
  expect(await outcomeOf(api.people.rename({ name: 'First' }))).toBe('nameTaken')

  const withdrawn = await api.people.invite({ name: 'second' })
  await api.people.withdraw(withdrawn)
  const late = await api.people.invite({ name: 'Alex' })
  expect(await outcomeOf(api.people.invite({ name: 'alex' }))).toBe('alreadyInvited')
  expect(await api.people.invitations()).toMatchObject([{ id: late.id }])
  thorp.clock.sleep(7 * 24 * 60)
  for (const link of [withdrawn, late]) expect(await redeem(link)).toBe('linkExpired')
  expect(await redeem(await api.people.invite({ name: 'alex' }))).toBe('ok')
})

test('a sign-in link outlives a restart, and works once within ten minutes', async () => {
  const [used, late] = [await thorp.api.auth.link({}), await thorp.api.auth.link({})]
  await thorp.restart()
  expect([await redeem(used), await redeem(used)]).toEqual(['ok', 'linkExpired'])
  thorp.clock.sleep(10)
  expect(await redeem(late)).toBe('linkExpired')
})

test('an admin oversees members, and only the owner admins; their invitations end with their role', async () => {
  const admin = await thorp.addPerson('admin', 'admin')
  await thorp.addPerson('other admin', 'admin')
  const open = await admin.api.people.invite({ name: 'guest' })
  const refused = [
    admin.api.people.invite({ name: 'more', role: 'admin' }),
    admin.api.people.invite({ name: 'You', again: true }),
    admin.api.people.revoke({ person: 'other admin' }),
    admin.api.people.revoke({ person: 'You' }),
    thorp.api.people.revoke({ person: 'You' }),
  ]
  expect(new Set(await Promise.all(refused.map(outcomeOf)))).toEqual(new Set(['forbidden']))

  const live = await listenLive(thorp.url, admin.token)
  await thorp.cli('people', 'set', 'admin', '--role', 'member')
  await live.closed
  expect(await redeem(open)).toBe('linkExpired')
  expect(await outcomeOf(admin.api.people.invitations())).toBe('forbidden')
})

test('revoking a device ends its connections and its unused links, and no other device', async () => {
  const person = await thorp.addPerson('devices')
  const made = await person.api.devices.createToken({ name: 'script' })
  const script = thorp.apiWith(() => made.token)
  const link = await script.auth.link({})
  const [revoked, kept] = [await listenLive(thorp.url, made.token), await listenLive(thorp.url, person.token)]
  expect(await person.api.devices.list()).toMatchObject([
    { kind: 'browser', current: true },
    { name: 'script', current: false },
  ])

  await person.api.devices.revoke(made)
  await revoked.closed
  expect([await outcomeOf(script.channels.list()), await redeem(link)]).toEqual(['signedOut', 'linkExpired'])
  await person.api.people.rename({ name: 'still here' })
  await expect.poll(kept.changes).toMatchObject([{ type: 'person' }])
  kept.socket.close()
})

test('a member who lost every device is signed in again as the same person', async () => {
  const person = await thorp.addPerson('forgetful')
  await person.api.devices.revoke({})
  const { token } = await thorp.api.auth.redeem(codeOf(await thorp.cli('invite', 'forgetful', '--again')))
  expect((await thorp.apiWith(() => token).people.rename({ name: 'found' })).id).toBe(person.id)
})

test('somebody who is taken out of a private channel hears no more of it', async () => {
  const person = await thorp.addPerson('leaver')
  await thorp.api.channels.create({ name: 'closed', private: true })
  await thorp.cli('channel', 'add-member', 'closed', 'leaver')
  const live = await listenLive(thorp.url, person.token)
  await thorp.cli('channel', 'remove-member', 'closed', 'leaver')
  await thorp.api.messages.post({ channel: 'closed', text: 'afterwards' })
  await thorp.api.channels.create({ name: 'marker' })
  await expect.poll(() => JSON.stringify(live.frames)).toContain('marker')
  expect(JSON.stringify(live.frames.slice(1))).not.toMatch(/afterwards|closed/)
  expect(await outcomeOf(person.api.messages.list({ channel: 'closed' }))).toBe('noSuchChannel')
  live.socket.close()
})
