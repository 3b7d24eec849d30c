import { beforeAll, expect, test } from 'vitest'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { button, composer, dialog, message, send, sidebar, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
let person
beforeAll(async () => {
  person = await app.thorp.addPerson('Second')
})

test('a private channel is there only for its members, and a public one can be joined', async () => {
  const page = await app.visit('/desk')
  await button(page, 'New channel').click()
  await page.getByLabel('Name', { exact: true }).fill('plans')
  await page.getByRole('checkbox', { name: 'Private' }).check()
  await button(page, 'Create channel').click()
  await sidebar(page).getByRole('link', { name: 'Private plans' }).waitFor()
  await send(composer(page), 'between us')

  const other = await app.visit('/channels/plans', { person })
  await other.getByText('There is no #plans').waitFor()
  await button(page, 'Add people').click()
  await button(page, 'Add Second').click()
  await message(other, 'between us').waitFor()
  await button(dialog(page), 'Close').click()
  await page.getByRole('region', { name: 'Members' }).getByText('Second').waitFor()

  await app.thorp.api.channels.create({ name: 'lobby', private: true })
  await sidebar(page).getByRole('link', { name: 'lobby' }).click()
  await button(page, 'Channel settings').click()
  await page.getByRole('checkbox', { name: 'Private' }).uncheck()
  await page.getByText('Everyone in this workspace will be able to read').waitFor()
  await button(page, 'Save').click()
  await sidebar(other).getByRole('link', { name: 'lobby' }).click()
  await button(other, 'Join channel').click()
  await send(composer(other), 'hello from outside')
  await message(page, 'hello from outside').waitFor()

  await button(other, 'Channel settings').click()
  await dialog(other).getByLabel('Topic').fill('Open to all')
  await button(other, 'Save').click()
  await page.getByRole('region', { name: 'Topic' }).getByText('Open to all').waitFor()
})

const changes = {
  async 'archiving a channel'(page) {
    await button(page, 'Channel settings').click()
    await button(page, 'Archive channel').click()
    await button(dialog(page, /^Archive #/), 'Archive channel').dblclick()
  },
  async 'removing an agent'(page, handle) {
    await button(page, `Settings of @${handle}`).click()
    await button(page, 'Remove agent').click()
    await button(dialog(page, /^Remove @/), 'Remove agent').click()
  },
  async 'changing the folder'(page) {
    await button(page, 'Channel settings').click()
    await button(page, 'Change').click()
    await page.getByRole('textbox', { name: 'Repository' }).fill(app.thorp.makeRepo().path)
    await button(page, 'Change folder and save').click()
  },
}

test.for(Object.keys(changes))('%s asks again before it stops a run, whose work is saved', async (change) => {
  const { channel, handle, mention } = await scene(app.thorp, 'claude', { repo: app.thorp.makeRepo() })
  const held = gate()
  const run = await mention([write('kept.txt'), held.step])
  await held.reached
  const page = await app.visit(`/channels/${channel}`)
  await changes[change](page, handle)
  await page.getByText('It will be stopped, with its work saved on its branch.').waitFor()
  expect(await run.now()).toMatchObject({ state: 'running', stopping: false })
  await button(page, 'Stop and continue').click()
  await message(page, `@${handle} was stopped because`).getByText('Saved on its branch').waitFor()
  held.open(reply('Too late.'))
})

test('an archived channel is read only and apart, until it is unarchived', async () => {
  const { channel, say } = await scene(app.thorp, 'claude')
  await say('for the record')
  const page = await app.visit(`/channels/${channel}`)
  await changes['archiving a channel'](page)
  await page.getByText('is archived. It can be read and searched.').waitFor()
  await sidebar(page).locator('details').getByRole('link', { name: channel }).waitFor()
  expect(await composer(page).count()).toBe(0)
  await button(page, 'Unarchive channel').click()
  await button(dialog(page), 'Unarchive channel').click()
  await send(composer(page), 'back again')
  await message(page, 'back again').waitFor()
})
