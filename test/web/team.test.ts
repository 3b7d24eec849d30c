import { expect, onTestFinished, test } from 'vitest'
import { trustFolders } from '../support/models.ts'
import { reply, scene } from '../support/scenes.ts'
import { joinThorp, outcomeOf } from '../support/team.ts'
import { button, composer, dialog, message, send, useSharedApp } from './app.ts'

const app = useSharedApp()
const region = (page, name) => page.getByRole('region', { name, exact: true })
const shown = (page) => dialog(page).locator('code').first().innerText()
const signedOut = (page) => page.getByRole('heading', { name: 'This device was signed out' }).waitFor()

async function choose(page, menu, item, role = 'menuitem') {
  await button(page, menu).click()
  await page.getByRole(role, { name: item }).click()
}

async function memberOf(channel, name) {
  const person = await app.thorp.addPerson(name)
  await app.thorp.api.channels.addMember({ channel, person: person.id })
  return person
}

test('an invited person joins a channel from their browser, mentions an agent, and is out at once when revoked', async () => {
  const { channel, handle } = await scene(app.thorp, 'claude')
  const owner = await app.visit('/settings/people')
  await button(owner, 'Invite someone').click()
  await owner.getByLabel('Your own name').fill('Owner')
  await owner.getByLabel('Their name').fill('Guest')
  await button(owner, 'Create link').click()
  await owner.getByText('This link works only on the machine that runs the hub.').waitFor()
  const link = await shown(owner)
  await button(owner, 'Done').click()
  await region(owner, 'Open invitations').getByText('Guest').waitFor()

  await owner.goto(link)
  await owner.getByText('This browser is signed in as Owner.').waitFor()
  await button(owner, 'Stay signed in').click()
  await owner.getByRole('link', { name: 'Settings' }).click()
  await owner.getByRole('tab', { name: 'People' }).click()

  const guest = await app.newPage()
  await guest.goto(link)
  await guest.getByRole('heading', { name: 'Welcome, Guest' }).waitFor()
  await button(guest, `Join #${channel}`).click()
  await send(composer(guest), `@${handle} ${app.thorp.models.script([reply('Hello, Guest.')])}`)
  await message(guest, 'Hello, Guest.').waitFor()
  expect(await region(guest, 'Where agents here work').innerText()).not.toMatch(/machine/)
  await choose(guest, 'Add', 'A coding agent')
  await guest.getByText('Coding agents run on your own machine').waitFor()
  expect(await button(guest, 'Add agent').isDisabled()).toBe(true)
  await button(guest, 'Connect a machine').click()
  await dialog(guest)
    .getByText(/^thorp join 'http:.*#signin=.+'$/)
    .waitFor()

  await region(owner, 'Open invitations').waitFor({ state: 'detached' })
  await choose(owner, 'Options for Guest', 'Revoke')
  await button(dialog(owner), 'Revoke').click()
  await signedOut(guest)
  await region(owner, 'People').getByText('Guest').waitFor({ state: 'detached' })
})

test('a token is shown once and ends when revoked, and a pasted link signs a device in again', async () => {
  const person = await app.thorp.addPerson('Scripter')
  const page = await app.visit('/settings/people', { person })
  await region(page, 'People').getByText('Scripter').waitFor()
  expect(await region(page, 'People').getByRole('button').count()).toBe(0)

  await page.getByRole('tab', { name: 'Devices' }).click()
  await button(page, 'New token').click()
  await dialog(page).getByLabel('Name').fill('nightly')
  await button(page, 'Create token').click()
  const token = await shown(page)
  const call = () => outcomeOf(app.thorp.apiWith(() => token).channels.list())
  expect(await call()).toBe('ok')
  await button(page, 'Done').click()
  await button(page, 'Revoke nightly').click()
  await button(dialog(page), 'Revoke').click()
  await page.getByText('You have no tokens.').waitFor()
  expect(await call()).toBe('signedOut')

  await button(page, 'Sign in another device').click()
  const other = await app.newPage()
  await other.goto(`${app.thorp.url}/settings/access`)
  await other.getByRole('textbox').fill(` ${await shown(page)} `)
  await other.keyboard.press('Enter')
  await region(other, 'Devices')
    .getByRole('listitem')
    .filter({ hasText: /^Chrome · \w+ This device/ })
    .waitFor()
  await button(other, 'Sign out').click()
  await button(dialog(other), 'Sign out').click()
  await signedOut(other)
})

test('a signed-in browser stays one device at its own link, and asks before somebody else’s', async () => {
  const { api } = app.thorp
  await api.channels.create({ name: 'lobby' })
  const page = await app.visit('/channels/lobby')
  await composer(page).fill('not for others')
  const before = (await api.devices.list()).map(({ id }) => id)
  const used = page.waitForResponse('**/api/devices/revoke')
  await page.goto((await api.auth.link({ path: '/desk' })).url)
  await used
  expect((await api.devices.list()).map(({ id }) => id)).toEqual(before)

  const person = await memberOf('lobby', 'Neighbour')
  await page.goto((await person.api.auth.link({ path: '/channels/lobby' })).url)
  await button(page, 'Use the link').click()
  await page.getByRole('button', { name: /^Neighbour/ }).waitFor()
  expect(await composer(page).inputValue()).toBe('')
  await button(page, 'Leave channel').click()
  await button(dialog(page), 'Leave channel').click()
  await button(page, 'Join channel').waitFor()
})

test('someone who is named answers an agent’s request at their own desk, until they are removed', async () => {
  const { channel, handle } = await scene(app.thorp, 'claude', { permissions: 'run' })
  const person = await memberOf(channel, 'Deputy')
  const owner = await app.visit(`/channels/${channel}`)
  await button(owner, `Settings of @${handle}`).click()
  await owner.getByRole('checkbox', { name: 'Deputy' }).check()
  await button(owner, 'Save').click()
  await dialog(owner).waitFor({ state: 'detached' })

  const page = await app.visit(`/channels/${channel}`, { person })
  await send(composer(page), `@${handle} ${app.thorp.models.script([{ shell: 'touch made.txt' }, reply('Touched.')])}`)
  await page.getByText('This run asks for permission').waitFor()
  const onlooker = await app.visit('/board', { person: await memberOf(channel, 'Onlooker') })
  await region(onlooker, 'Needs a teammate').getByText(`#${channel}`).waitFor()
  await page.getByRole('link', { name: 'Board' }).click()
  await region(page, 'Needs you').getByText(`#${channel}`).waitFor()
  await page.getByRole('link', { name: 'Desk 1' }).click()
  await button(region(page, 'Action required'), 'Approve').click()
  await message(owner, 'Touched.').waitFor()

  await button(owner, 'Remove Deputy').click()
  await button(owner, 'Remove from channel').click()
  await region(owner, 'Members').getByText('Deputy').waitFor({ state: 'detached' })
})

test('a shared session can be watched and no more', async () => {
  const { api, env, models } = app.thorp
  const { path } = app.thorp.makeRepo()
  trustFolders(env, [path])
  const prompt = models.script([{ text: 'For all to see.' }])
  const { id, name } = await api.sessions.create({ folder: path, provider: 'claude', prompt })
  onTestFinished(() => api.sessions.stop({ id }))
  const page = await app.visit('/village', { person: await app.thorp.addPerson('Watcher') })
  const owner = await app.visit(`/village/${id}`)
  await button(owner, 'Share').click()
  await owner.getByRole('checkbox', { name: 'Watcher' }).check()
  await button(owner, 'Save').click()
  await owner.getByText('Shared with Watcher').waitFor()

  const list = page.getByRole('complementary', { name: 'Sessions', exact: true })
  await list.getByText(/^Shared by/).waitFor()
  await page.getByText('Your desk').waitFor()
  expect(await page.getByRole('button', { name: /^(Options for|New session in)/ }).count()).toBe(0)
  await list.getByRole('link', { name }).click()
  await page.getByRole('tab', { name: 'Terminal' }).click()
  await page.getByText('You can watch this terminal, but not type into it.').waitFor()
  await expect.poll(() => page.locator('.xterm-rows').innerText()).toContain('For all to see.')
  expect(await page.getByRole('button', { name: /^(Stop|Interrupt|Share|Remove from village)$/ }).count()).toBe(0)
})

test('a mention waits visibly for a machine that is offline, which an admin can revoke', async () => {
  const { channel } = await scene(app.thorp, 'codex')
  const machine = await joinThorp(app.thorp, 'Remote')
  onTestFinished(() => machine.close())
  await app.thorp.api.channels.addMember({ channel, person: machine.id })
  await expect.poll(() => outcomeOf(machine.api.hosts.detect())).toBe('ok')
  await machine.cli('host', 'allow', '--repo', `${channel}=${machine.makeRepo().path}`)
  await expect.poll(() => outcomeOf(machine.api.agents.add({ channel, provider: 'claude', handle: 'far' }))).toBe('ok')
  await machine.cli('host', 'forbid', '--repo', channel)
  const page = await app.visit(`/channels/${channel}`)
  await composer(page).fill('@far hello')
  await page.getByText('@far cannot start. Its machine has no clone').waitFor()

  machine.cable.cut()
  await page.getByText('Its machine Remote-laptop is offline').waitFor()
  await page.getByText('@far will wait for Remote-laptop').waitFor()
  await composer(page).press('Enter')
  await region(page, 'Run of @far').getByText('Waiting for Remote-laptop to come online').waitFor()

  await page.goto(`${app.thorp.url}/settings/machines`)
  await button(page, 'Revoke Remote-laptop').click()
  await button(dialog(page), 'Revoke').click()
  await button(page, 'Stop and continue').click()
  await region(page, 'Machines').getByText('Remote-laptop').waitFor({ state: 'detached' })
})
