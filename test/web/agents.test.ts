import { expect, test } from 'vitest'
import { reply, scene } from '../support/scenes.ts'
import { button, composer, dialog, message, send, useSharedApp } from './app.ts'

const app = useSharedApp()

async function openSheet(name, repo = app.thorp.makeRepo()) {
  await app.thorp.api.channels.create({ name, repo: repo.path })
  const page = await app.visit(`/channels/${name}`)
  await button(page, 'Add a coding agent').click()
  return page
}

test('a handle from another channel can be shared, and its page combines both', async () => {
  const first = await scene(app.thorp, 'claude', { handle: 'claude' })
  await first.ask([reply('Said in the first.')])
  const page = await openSheet('second', first.repo)
  await expect.poll(() => page.getByLabel('Handle').inputValue()).toMatch(/^claude\d$/)
  await button(page, 'Add @claude instead').click()
  await button(page, 'Add agent').click()
  await page.getByRole('link', { name: '@claude', exact: true }).click()

  const seats = page.getByRole('region', { name: 'Channels' }).getByRole('listitem')
  await expect
    .poll(() => seats.allInnerTexts())
    .toEqual([expect.stringContaining('Edit files'), expect.stringContaining('Work in a sandbox')])
  await message(page, 'Said in the first.').waitFor()
  await app.thorp.api.messages.post({
    channel: 'second',
    text: `@claude ${app.thorp.models.script([reply('Said in the second.')])}`,
  })
  await message(page, 'Said in the second.').waitFor()
  await button(page, 'Settings in #second').click()
  await dialog(page, 'Settings of @claude').waitFor()
  expect(await page.getByLabel('Handle').count()).toBe(0)
})

test('a tool that needs approval becomes a button for a member, and one that is allowed just works', async () => {
  const { api } = app.thorp
  const { channel, handle, ask } = await scene(app.thorp, 'codex')
  const topic = async () => (await api.channels.list()).find(({ name }) => name === channel).topic
  const setTopic = (topic) => ask([{ tool: 'channel_set_topic', input: { topic } }, reply('Asked for it.')])
  await setTopic('Uploads')
  const visitor = await app.visit(`/channels/${channel}`, { person: await app.thorp.addPerson('Second') })
  expect(await button(visitor, 'Set topic').isDisabled()).toBe(true)

  const page = await app.visit(`/channels/${channel}`)
  const proposal = message(page, 'Asked for it.').getByRole('listitem')
  await proposal.getByText('Uploads').waitFor()
  expect(await topic()).toBe('')
  await button(proposal, 'Set topic').click()
  await visitor.getByText('Done by').waitFor()
  expect(await topic()).toBe('Uploads')

  await button(page, `Settings of @${handle}`).click()
  await page.getByText('Thorp’s tools').click()
  await page.getByRole('radiogroup', { name: 'Set the topic' }).getByLabel('Allowed').check()
  await page.getByRole('radiogroup', { name: 'Search messages' }).getByLabel('Off').check()
  await button(page, 'Save').click()
  await expect.poll(() => api.agents.list({ channel })).toMatchObject([{ tools: { search: 'off' } }])
  await setTopic('Downloads')
  expect(await topic()).toBe('Downloads')
})

test('Start fresh gives a resident a new session', async () => {
  const { channel, handle, ask } = await scene(app.thorp, 'claude', { memory: 'resident' })
  const { run } = await ask([reply('Remembered.')])
  const page = await app.visit(`/channels/${channel}`)
  await button(page, 'Start fresh').click()
  await page.getByText('Wakes when mentioned').waitFor()
  await send(composer(page), `@${handle} ${app.thorp.models.script([reply('Anew.')])}`)
  await message(page, 'Anew.').waitFor()
  expect((await app.thorp.api.runs.list({ channel }))[1].sessionId).not.toBe(run.sessionId)
})

test('an ACP agent takes a command, can only ask, and shows what cannot be promised', async () => {
  const page = await openSheet('others')
  await page.getByRole('radio', { name: 'Decide before it starts' }).check()
  await page.getByRole('radio', { name: 'ACP agent' }).check()
  await page.getByText('It has no sandbox.').waitFor()
  expect(await page.getByRole('radio', { name: 'Decide before it starts' }).isDisabled()).toBe(true)
  await page.getByLabel('Command', { exact: true }).fill('no-such-agent acp')
  await button(page, 'Add agent').click()
  await page.getByRole('alert').getByText('Thorp cannot find no-such-agent').waitFor()
  await page.getByLabel('Command', { exact: true }).fill('cat')
  await button(page, 'Add agent').click()
  await page.getByRole('link', { name: '@acp' }).click()
  await page.getByRole('region', { name: 'Channels' }).getByText('Wakes when mentioned').waitFor()
  await page.getByText('It has no sandbox.').waitFor()
})
