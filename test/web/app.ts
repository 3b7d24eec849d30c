import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { startBrowser } from '../support/browser.ts'
import { startThorp } from '../support/thorp.ts'

/** One browser for the test file. The returned function gives a test its own Thorp and a page that is not yet signed in. */
export function useApp() {
  let browser
  beforeAll(async () => {
    browser = await startBrowser()
  })
  afterAll(() => browser?.close())

  return async ({ before = undefined, device = {} } = {}) => {
    const thorp = await startThorp({ before })
    onTestFinished(() => thorp.close())
    async function newPage() {
      const page = await browser.newPage(device)
      onTestFinished(async () => {
        await page.context().close()
        expect(page.faults).toEqual([])
      })
      return page
    }
    const page = await newPage()
    const link = async (path = '/') => (await thorp.api.auth.link({ path })).url
    return {
      thorp,
      page,
      newPage,
      link,
      /** Makes #general with these agents' settings, runs `seed`, and opens it signed in. */
      async enter({ agents = [], repo = thorp.makeRepo(), seed = async () => {} } = {}) {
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

export const composer = (page) => page.getByRole('textbox', { name: /^Message #/ })
export const thread = (page) => page.getByRole('complementary', { name: 'Thread' })
export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const message = (scope, text) => scope.getByRole('article').filter({ hasText: text })
export const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement)

export async function send(box, text) {
  await box.fill(text)
  await box.press('Enter')
}

export const reply = (text, more = {}) => ({ tool: 'channel_post', input: { text, to: [], ...more } })

/** A command that each provider asks about before it runs it. */
export const asking = (provider, command) =>
  provider === 'claude'
    ? { shell: command }
    : {
        codex: {
          name: 'exec_command',
          args: {
            cmd: command,
            login: false,
            sandbox_permissions: 'require_escalated',
            justification: 'It needs to write a file.',
          },
        },
      }

/** A model step that waits for `release`. */
export function held(step) {
  let release
  const released = new Promise((resolve) => (release = resolve))
  return { release, step: () => released.then(() => step) }
}
