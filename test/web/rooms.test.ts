import { expect, test } from 'vitest'
import { gate, reply, scene } from '../support/scenes.ts'
import { button, composer, dialog, message, send, sidebar, thread, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
const turns = (page) => page.getByRole('region', { name: 'Who woke whom' }).getByRole('listitem')
const halt = (page) => page.getByRole('region', { name: 'Stopped' })

/** A room with two agents. `second(steps)` is the text of a reply that makes the second play them. */
async function room(settings = {}) {
  const { api, models } = app.thorp
  const made = await scene(app.thorp, 'claude', { channel: { room: true, ...settings } })
  const { handle: other } = await api.agents.add({ channel: made.channel, provider: 'claude', permissions: 'read' })
  const handOver = (steps, to = []) => reply(`Over to you. ${models.script(steps)}`, { to: [other, ...to] })
  return { ...made, other, handOver }
}

test('a room is made from the sheet, and its limits are set and removed', async () => {
  const page = await app.visit('/desk')
  await button(sidebar(page), 'New channel').click()
  await dialog(page).getByLabel('Name').fill('workshop')
  await page.getByRole('radio', { name: 'Project room' }).check()
  await button(page, 'Create channel').click()
  await page.getByRole('heading', { level: 1 }).getByRole('img', { name: 'Project room' }).waitFor()

  await button(page, 'Channel settings').click()
  await page.getByLabel('Budget in US dollars').fill('12.5')
  await page.getByLabel('Turns before a pause').fill('')
  await page.getByLabel('Agents that one post can wake').fill('2')
  await button(page, 'Save').click()
  await expect
    .poll(async () => (await app.thorp.api.channels.list()).find(({ name }) => name === 'workshop'))
    .toMatchObject({ room: true, budgetUsd: 12.5, turnLimit: null, wakeLimit: 2 })
})

test('a hand-over shows who woke whom, and a member stops the room from a thread on a phone', async () => {
  const { api } = app.thorp
  const { channel, handle, other, mention, handOver } = await room()
  const member = await app.thorp.addPerson('Member')
  await api.channels.addMember({ channel, person: member.id })
  const review = gate()
  const asked = await mention([handOver([review.step], ['Member'])])
  const page = await app.visit(`/channels/${channel}`)
  await review.reached

  const handed = page.getByRole('article', { name: handle, exact: true })
  await handed.getByRole('region', { name: `Run of @${other}` }).waitFor()
  const addressees = handed.getByRole('list', { name: 'Addressed to' }).getByRole('listitem')
  expect(await addressees.allInnerTexts()).toEqual([`@${other}`, 'Member'])
  await turns(page)
    .filter({ hasText: `woken by @${handle}` })
    .getByRole('img', { name: 'Running' })
    .waitFor()
  await page.getByRole('img', { name: /^Spent so far: .*\$/ }).waitFor()

  const phone = await app.visit(`/channels/${channel}`, { person: member, viewport: { width: 390, height: 780 } })
  await phone.goto(`${app.thorp.url}/channels/${channel}/threads/${asked.message.id}`)
  await button(thread(phone), 'Stop room').click()
  await halt(page).getByText('Member stopped this room').waitFor()
  await turns(page).getByRole('img', { name: 'Stopped' }).waitFor()
  await page.getByText('This room is stopped, so nobody will wake.').waitFor()

  await button(halt(thread(phone)), 'Resume').click()
  await button(page, 'Stop room').waitFor()
  await composer(page).fill(`@${handle} again`)
  await page.getByText(`Wakes @${handle}`).waitFor()
  await turns(page).getByRole('link').first().click()
  expect(page.url()).toBe(`${app.thorp.url}/runs/${asked.id}`)
})

test('a long exchange pauses in the channel and at the desk, where it goes on', async () => {
  const { channel, other, ask, handOver } = await room({ turnLimit: 1 })
  await ask([handOver([reply('Reviewed.')])])
  const page = await app.visit(`/channels/${channel}`)
  await page.getByText(`Continuing wakes @${other}.`).waitFor()
  await button(page, 'End').waitFor()
  await page.getByRole('link', { name: 'Desk 1' }).click()
  await page.getByText('Paused', { exact: true }).waitFor()
  await button(page, 'Continue').click()
  await sidebar(page).getByRole('link', { name: channel }).click()
  await message(page, 'Reviewed.').waitFor()
})

test('a room that has spent its budget resumes once that is raised', async () => {
  const { channel, ask } = await room({ budgetUsd: 0.000001 })
  await ask([reply('Done.')])
  const page = await app.visit(`/channels/${channel}`)
  await halt(page).getByText('This room has reached its budget').waitFor()
  await button(halt(page), 'Change budget').click()
  await page.getByLabel('Budget in US dollars').fill('5')
  await button(page, 'Save').click()
  await button(halt(page), 'Resume').click()
  await button(page, 'Stop room').waitFor()
})

test('opening an agent to others stops its run after a confirmation, and its next run says that it is read-only', async () => {
  const { api, models } = app.thorp
  const { channel, handle, mention } = await scene(app.thorp, 'claude')
  const [first, second] = [gate(), gate()]
  const running = await mention([first.step])
  const page = await app.visit(`/channels/${channel}`)
  await first.reached
  await button(page, `Settings of @${handle}`).click()
  await page.getByLabel('Let other agents talk to this one here').check()
  await page.getByLabel('Hand it failed checks and reviews automatically').check()
  await page.getByLabel('Maximum per pull request').fill('2')
  await button(page, 'Save').click()
  await button(page, 'Stop and continue').click()
  expect(await running.ended()).toMatchObject({ state: 'stopped' })
  expect(await api.agents.list({ channel })).toMatchObject([{ peers: true, followUps: 2 }])

  await dialog(page).waitFor({ state: 'detached' })
  await send(composer(page), `@${handle} ${models.script([second.step])}`)
  await page.getByText('This run is read-only').waitFor()
  second.open(reply('Read.'))
})

test('ending a paused exchange wakes nobody and empties the desk', async () => {
  const { channel, other, ask, handOver } = await room({ turnLimit: 1 })
  await ask([handOver([reply('Reviewed.')])])
  const page = await app.visit(`/channels/${channel}`)
  await button(page, 'End').click()
  await page.getByText(`Continuing wakes @${other}.`).waitFor({ state: 'detached' })
  expect(await app.thorp.api.desk.list()).toEqual([])
  expect(await app.thorp.api.runs.list({ channel })).toHaveLength(1)
})
