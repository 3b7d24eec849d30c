import { expect, test } from 'vitest'
import { reply, scene } from '../support/scenes.ts'
import { outcomeOf } from '../support/team.ts'
import { button, dialog, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('the first invitation offers to change the owner’s name, and a withdrawn one signs nobody in', async () => {
  const { api } = app.thorp
  await api.people.rename({ name: 'login' })
  const page = await app.visit('/settings/people')
  await button(page, 'Invite someone').click()
  expect(await page.getByLabel('Your own name').inputValue()).toBe('login')
  await page.getByLabel('Your own name').fill('Owner')
  await page.getByLabel('Their name').fill('Guest')
  await button(page, 'Create link').click()
  const link = await dialog(page).locator('code').innerText()
  await button(page, 'Done').click()
  expect(await api.people.list()).toMatchObject([{ name: 'Owner' }])

  await button(page, 'Withdraw the invitation of Guest').click()
  await page.getByRole('region', { name: 'Open invitations' }).waitFor({ state: 'detached' })
  expect(await outcomeOf(api.auth.redeem({ code: link.split('#signin=')[1] }))).toBe('linkExpired')
})

test('a member who is made an admin can invite at once, until they are a member again', async () => {
  const page = await app.visit('/settings/people', { person: await app.thorp.addPerson('Deputy') })
  const owner = await app.visit('/settings/people')
  for (const [role, state] of [
    ['Admin', 'visible'],
    ['Member', 'detached'],
  ] as const) {
    await button(owner, 'Options for Deputy').click()
    await owner.getByRole('menuitemradio', { name: role }).click()
    await owner.keyboard.press('Escape')
    await button(page, 'Invite someone').waitFor({ state })
    await page.getByRole('listitem').filter({ hasText: 'Deputy' }).getByText(role).waitFor()
  }
})

test('a member sees a tool’s output only once the agent’s owner has opened it', async () => {
  const { channel, handle, ask } = await scene(app.thorp, 'claude', { permissions: 'run', repo: app.thorp.makeRepo() })
  const person = await app.thorp.addPerson('Reader')
  await app.thorp.api.channels.addMember({ channel, person: person.id })
  const page = await app.visit('/desk', { person })
  async function watchRun() {
    const { id } = await ask([{ shell: 'cat README.md' }, reply('Read.')])
    await page.goto(`${app.thorp.url}/runs/${id}`)
    await page.getByRole('button', { name: 'cat README.md' }).click()
  }
  await watchRun()
  await page.getByText('Only the agent’s owner can see the output.').waitFor()

  const owner = await app.visit(`/channels/${channel}`)
  await button(owner, `Settings of @${handle}`).click()
  await owner.getByLabel('Show members its raw tool output').check()
  await button(owner, 'Save').click()
  await dialog(owner).waitFor({ state: 'detached' })
  await watchRun()
  await page.getByRole('region', { name: 'Output' }).getByText('# Sample').waitFor()
})
