import { expect, test } from 'vitest'
import { LINK_VERSION } from '../../src/protocol/wire.ts'
import { useHub } from '../support/hub.ts'
import { codeOf, listenLive, outcomeOf } from '../support/team.ts'

const thorp = useHub()

const device = (made) => ({ ...made, api: thorp.apiWith(() => made.token) })
const linkOf = async ({ api }) => codeOf(await api.auth.link({}))
const browserBy = async (from) => device(await thorp.api.auth.redeem(await linkOf(from)))
const tokenBy = async ({ api }) => device(await api.devices.createToken({ name: 'script' }))
const machineBy = async (from, name, previous = undefined) =>
  device(await thorp.api.auth.join({ ...(await linkOf(from)), name, previous, link: LINK_VERSION, version: '1' }))
const outcomes = (...devices) => Promise.all(devices.map(({ api }) => outcomeOf(api.channels.list())))
const machineNames = async () => (await thorp.api.hosts.list()).map(({ name }) => name).sort()

test('all that came from a machine ends with it, however indirectly, and nothing else does', async () => {
  const first = await thorp.addPerson('Ada', 'admin')
  const [laptop, desktop] = [await machineBy(first, 'laptop'), await machineBy(first, 'desktop')]
  const browser = await browserBy(laptop)
  const token = await tokenBy(browser)
  const spare = await machineBy(token, 'spare')
  const ended = [laptop, browser, token, spare, await tokenBy(laptop), await browserBy(spare)]
  const guest = device(await thorp.api.auth.redeem(codeOf(await browser.api.people.invite({ name: 'Guest' }))))
  const kept = [first, desktop, guest, await browserBy(desktop), await tokenBy(first)]
  const unused = [await linkOf(browser), codeOf(await token.api.people.invite({ name: 'Planted' }))]
  await desktop.api.people.invite({ name: 'Expected' })
  const live = await listenLive(thorp.url, browser.token)
  // The device in between need not be there any more.
  await token.api.devices.revoke({})

  await first.api.hosts.revoke({ host: 'laptop' })
  await live.closed
  expect(await outcomes(...ended)).toEqual(ended.map(() => 'signedOut'))
  expect(await outcomes(...kept)).toEqual(kept.map(() => 'ok'))
  for (const code of unused) expect(await outcomeOf(thorp.api.auth.redeem(code))).toBe('linkExpired')
  expect(await thorp.api.people.invitations()).toMatchObject([{ name: 'Expected' }])
  expect(await machineNames()).toEqual(['desktop', 'here'])
})

test('joining again by a link of its own does not free a machine of where it came from', async () => {
  const first = await thorp.addPerson('Ada')
  const [laptop, desktop] = [await machineBy(first, 'laptop'), await machineBy(first, 'desktop')]
  const old = await browserBy(desktop)
  const posing = await machineBy(laptop, 'desktop', desktop.hostId)
  const again = await machineBy(await browserBy(posing), 'desktop', desktop.hostId)
  await first.api.hosts.revoke({ host: 'laptop' })
  expect(await outcomes(again, old, first)).toEqual(['signedOut', 'signedOut', 'ok'])
  expect(await machineNames()).toEqual(['here'])
})

test('a machine’s token ends only with the machine', async () => {
  const ada = await thorp.addPerson('Ada')
  const laptop = await machineBy(ada, 'laptop')
  const token = (await ada.api.devices.list()).find(({ hostId }) => hostId === laptop.hostId)
  expect(await outcomeOf(ada.api.devices.revoke(token))).toBe('machineToken')
  expect(await outcomes(laptop)).toEqual(['ok'])
})

test('no two machines get one name, and one that joins again keeps its own', async () => {
  const [ada, ben] = [await thorp.addPerson('Ada'), await thorp.addPerson('Ben')]
  await machineBy(ada, 'ubuntu')
  await machineBy(ben, 'Ubuntu', (await machineBy(ben, 'Ubuntu')).hostId)
  expect(await machineNames()).toEqual(['Ubuntu-2', 'here', 'ubuntu'])
})
