import { realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { startBrowser } from '../support/browser.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

/** A `scripted` Thorp starts no CLI. It suits a test of the app alone, and is loaded only for those. */
async function startServer({ scripted, before }) {
  if (!scripted) return startThorp({ before })
  const { startScriptedThorp } = await import('../support/hub.ts')
  return startScriptedThorp({ webDir: join(dirname(realpathSync(BUILT)), 'web') })
}

function useBrowser() {
  let browser
  beforeAll(async () => {
    browser = await startBrowser()
  })
  afterAll(() => browser?.close())
  return async (device) => {
    const page = await browser.newPage(device)
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail')
        console.log(page.url(), await page.locator('body').ariaSnapshot({ timeout: 5000 }).catch(String))
      await page.context().close()
      expect(page.faults).toEqual([])
    })
    return page
  }
}

/** One browser and one Thorp for the test file. `visit` opens a path in a new profile, as the owner or as `person`. */
export function useSharedApp({ scripted = false, before = undefined } = {}) {
  const newPage = useBrowser()
  const app = {
    thorp: undefined,
    /** A profile that is not signed in. */
    newPage,
    async visit(path, { person = undefined, ...device } = {}) {
      const page = await newPage(device)
      if (person) await page.addInitScript((token) => localStorage.setItem('thorp.token', token), person.token)
      await page.goto(person ? app.thorp.url + path : (await app.thorp.api.auth.link({ path })).url)
      await page.getByRole('heading', { level: 1 }).waitFor()
      return page
    },
    /** Writes straight into the database, in one transaction. */
    seed(write) {
      const db = new DatabaseSync(app.thorp.databaseFile, { timeout: 30_000 })
      db.exec('begin immediate')
      write(db)
      db.exec('commit')
      db.close()
    },
  }
  beforeAll(async () => {
    app.thorp = await startServer({ scripted, before })
  })
  afterAll(() => app.thorp?.close())
  return app
}

/** One browser for the test file. The returned function gives a test its own Thorp and a page that is not yet signed in. */
export function useApp({ scripted = false } = {}) {
  const open = useBrowser()

  return async ({ before = undefined, device = {} } = {}) => {
    const thorp = await startServer({ scripted, before })
    onTestFinished(() => thorp.close())
    const newPage = () => open(device)
    const page = await newPage()
    const link = async (path = '/') => (await thorp.api.auth.link({ path })).url
    return {
      thorp,
      page,
      newPage,
      link,
      /** Makes #general with these agents' settings, runs `seed`, and opens it signed in. */
      async enter({ agents = [], repo = thorp.noRepo ?? thorp.makeRepo(), seed = async () => {} } = {}) {
        await thorp.api.channels.create({ name: 'general', repo: repo.path })
        for (const agent of agents) await thorp.api.agents.add({ channel: 'general', ...agent })
        await seed()
        await page.goto(await link('/channels/general'))
        await composer(page).waitFor()
        return repo
      },
      post: async (text, thread = undefined) =>
        (await thorp.api.messages.post({ channel: 'general', text, thread })).message,
      texts: async () =>
        (await thorp.api.messages.list({ channel: 'general', flat: true })).messages.map(({ text }) => text),
    }
  }
}

export const PHONE = { viewport: { width: 375, height: 780 }, hasTouch: true, isMobile: true }

export const composer = (page) => page.getByRole('textbox', { name: /^Message #/ })
export const thread = (page) => page.getByRole('complementary', { name: 'Thread' })
export const button = (scope, name) => scope.getByRole('button', { name, exact: true })

/** While an agent posts, its run card shows that call's text under the mention, which is not the message meant. */
export function message(scope, text) {
  const call = (scope.page?.() ?? scope).getByRole('region', { name: /^Run of/ }).locator('p > code', { hasText: text })
  return scope.getByRole('article').filter({ hasText: text, hasNot: call })
}

export const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement)

export async function send(box, text) {
  await box.fill(text)
  await box.press('Enter')
}

export const dialog = (page, name = undefined) => page.getByRole('dialog', { name })
export const sidebar = (page) => page.getByRole('navigation', { name: 'Navigation' })

/** Picks an item of a message's menu. */
export async function pick(row, name) {
  await row.hover()
  await button(row, 'More actions').click()
  await row.page().getByRole('menuitem', { name, exact: true }).click()
}
