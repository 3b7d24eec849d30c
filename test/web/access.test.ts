import { expect, test } from 'vitest'
import { reply, scene, write } from '../support/scenes.ts'
import { button, dialog, sidebar, useSharedApp } from './app.ts'

const app = useSharedApp()
const gone = (locator) => locator.first().waitFor({ state: 'detached' })

test('somebody who is signed in again is told, and gets back in by a member or by their recovery code', async () => {
  const [ben, cleo] = [await app.thorp.addPerson('Ben'), await app.thorp.addPerson('Cleo')]
  for (const name of ['diary', 'pair']) await ben.api.channels.create({ name, private: true })
  await ben.api.channels.addMember({ channel: 'pair', person: 'Cleo' })
  const old = await app.visit('/settings/access', { person: ben })
  await button(old, 'Create code').click()
  const code = await dialog(old).locator('code').innerText()

  const owner = await app.visit('/settings/people')
  await button(owner, 'Options for Ben').click()
  await owner.getByRole('menuitem', { name: 'Sign in again' }).click()
  await button(dialog(owner), 'Create link').click()
  const page = await app.newPage()
  await page.goto(await dialog(owner).locator('code').innerText())
  await old.getByText(/signed you in on another device/).waitFor()
  await page.getByRole('link', { name: 'How to get back in' }).click()
  await page.getByText('You are locked out of 2 private channels').waitFor()

  const member = await app.visit('/channels/pair', { person: cleo })
  await member.getByText(/Ben was signed in again/).waitFor()
  await button(member, 'Let Ben back in').click()
  await button(dialog(member), 'Let back in').click()
  await page.getByText('You are locked out of 1 private channel').waitFor()

  await button(page, 'Use recovery code').click()
  await dialog(page).getByLabel('Recovery code').fill(code)
  await button(page, 'Open channels').click()
  await sidebar(page).getByRole('link', { name: /diary/ }).waitFor()
  await page.getByText('You have none.').waitFor()
  await button(page, 'Dismiss').click()
  await gone(page.getByRole('link', { name: 'How to get back in' }))
})

test('open pages drop a deleted message, also after being offline, and all of a private channel once their reader is removed', async () => {
  const { api } = app.thorp
  const person = await app.thorp.addPerson('Leaver')
  const here = await scene(app.thorp, 'claude', { channel: { private: true } })
  await api.channels.addMember({ channel: here.channel, person: person.id })
  const said = await here.say('hush regret')
  const missed = await here.say('hush blunder')
  const { id } = await here.ask([write('a.txt', 'hush line\n'), reply('hush reply')], { text: 'hush' })
  const paths = [`/runs/${id}?tab=given`, '/search?q=hush', `/agents/${here.handle}`, `/channels/${here.channel}`]
  const pages = await Promise.all(paths.map((path) => app.visit(path, { person })))
  const [given, search, , channel] = pages
  await button(channel, 'View diff').click()
  await dialog(channel).getByText('hush line').waitFor()

  for (const page of [given, search]) await page.getByText('regret').first().waitFor()
  await api.messages.delete({ id: said.id })
  for (const page of [given, search]) await gone(page.getByText('regret'))

  const [sockets, line] = [[], { down: false }]
  for (const page of [given, search]) {
    await page.routeWebSocket(/\/api\/live/, (socket) => {
      if (line.down) return socket.close()
      sockets.push(socket)
      socket.connectToServer()
    })
    await page.reload()
    await page.getByText('blunder').first().waitFor()
  }
  line.down = true
  for (const socket of sockets) await socket.close()
  await api.messages.delete({ id: missed.id })
  line.down = false
  for (const page of [given, search]) await gone(page.getByText('blunder'))

  for (const page of pages) await page.getByText('hush').first().waitFor()
  await api.channels.removeMember({ channel: here.channel, person: person.id })
  await search.getByText(/^Nothing/).waitFor()
  for (const page of pages.filter((page) => page !== search)) {
    await page.getByRole('heading', { level: 1, name: 'Not found' }).waitFor()
    expect(await page.getByText('hush').count()).toBe(0)
  }
})
