import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()
const channel = 'plans'

test('an admin who makes a channel private stays in it', async () => {
  const [ada, admin] = [await thorp.addPerson('Ada'), await thorp.addPerson('Admin', 'admin')]
  await ada.api.channels.create({ name: channel })
  await admin.api.channels.update({ channel, private: true })
  expect(await admin.api.channels.list()).toMatchObject([{ private: true, ownerId: ada.id }])
  expect(await thorp.api.channels.list()).toEqual([])
})

test('an owner hands a channel to a member, or leaves it to one', async () => {
  const ada = await thorp.addPerson('Ada')
  const { ownerId: me } = await thorp.api.channels.create({ name: channel, private: true })
  expect(await outcomeOf(thorp.api.channels.removeMember({ channel, person: me }))).toBe('lastMember')
  expect(await outcomeOf(thorp.api.channels.update({ channel, owner: 'Ada' }))).toBe('ownerNotMember')
  await thorp.api.channels.addMember({ channel, person: 'Ada' })
  expect(await outcomeOf(ada.api.channels.update({ channel, owner: 'Ada' }))).toBe('forbidden')

  expect(await thorp.cli('channel', 'set', channel, '--owner', 'ada')).toMatchObject({ ownerId: ada.id })
  expect(await outcomeOf(thorp.api.channels.removeMember({ channel, person: 'Ada' }))).toBe('ownerStays')
  await ada.api.channels.removeMember({ channel, person: 'Ada' })
  expect(await thorp.api.channels.list()).toMatchObject([{ ownerId: me, memberIds: [me] }])
  const { messages } = await thorp.api.messages.list({ channel })
  expect(messages.map(({ text }) => text)).toEqual([
    'The owner of this channel is now Ada.',
    'The owner of this channel is now You.',
  ])
})

test('of a revoked person’s channels, a public one goes to the admin and a private one frees its name', async () => {
  const [ada, admin] = [await thorp.addPerson('Ada'), await thorp.addPerson('Admin', 'admin')]
  await ada.api.channels.create({ name: 'open' })
  const hidden = await ada.api.channels.create({ name: channel, private: true })
  await admin.api.people.revoke({ person: 'Ada' })
  expect(await admin.api.channels.list()).toMatchObject([{ name: 'open', ownerId: admin.id, memberIds: [admin.id] }])
  expect(await outcomeOf(admin.api.channels.create({ name: channel }))).toBe('ok')
  expect(await outcomeOf(admin.api.messages.list({ channel: hidden.id }))).toBe('noSuchChannel')
})
