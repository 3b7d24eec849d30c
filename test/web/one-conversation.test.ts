import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { giteaMissing, startGitea } from '../support/gitea.ts'
import { trustFolders } from '../support/models.ts'
import { addSandbox } from '../support/sandbox.ts'
import { gate, PROVIDERS, presents, reply, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { button, composer, dialog, message, send, thread, useApp } from './app.ts'

const start = useApp()
const screen = (page) => page.locator('.xterm-rows').innerText()

describe.skipIf(giteaMissing)(`chat and terminal lead to one task${giteaMissing && ` (${giteaMissing})`}`, () => {
  let gitea
  beforeAll(async () => {
    gitea = await startGitea()
  })
  afterAll(() => gitea?.close())

  /** #general with one agent at its default settings, and the files of each pull request of its repository. */
  async function enterWith(provider, name) {
    const app = await start({ before: ({ bin }) => addSandbox(bin) })
    const { thorp } = app
    gitea.signIn(thorp.home)
    const repo = thorp.makeRepo({ remote: await gitea.createRepo(name) })
    trustFolders(thorp.env, [repo.path])
    await app.enter({ repo, agents: [{ provider }] })
    const path = `repos/${gitea.user}/${name}/pulls`
    const filesOf = async ({ number }) =>
      (await gitea.api('GET', `${path}/${number}/files`)).map((it) => it.filename).sort()
    return { ...app, repo, pulls: async () => Promise.all((await gitea.api('GET', `${path}?state=all`)).map(filesOf)) }
  }

  test.for(PROVIDERS)('%s plans, is steered, outlives a restart, is taken over and goes on', async (provider) => {
    const { thorp, page, pulls } = await enterWith(provider, provider)
    const { api, models } = thorp
    const working = gate()
    const first = models.script([
      ...presents[provider]('# Retry uploads\n\nTry three times.'),
      working.step,
      write('retry.txt'),
      reply('Uploads are retried.', { title: 'Retry uploads' }),
    ])
    await composer(page).fill(`@${provider} retry failed uploads ${first}`)
    await button(page, 'Plan first').click()
    await composer(page).press('Enter')
    await page.getByText('Try three times.').first().waitFor()
    await button(page, 'Approve plan').click()
    await working.reached

    const [{ id, threadId }] = await api.tasks.list({})
    const inThread = `${thorp.url}/channels/general/threads/${threadId}`
    await page.goto(inThread)
    const box = thread(page).getByRole('textbox')
    await send(box, `@${provider} leave the adapter alone`)
    await thread(page).getByText(`Sent to @${provider}`).waitFor()
    await thorp.kill()
    await thorp.start()
    working.open({ shell: 'true' })
    const answer = message(page, 'Uploads are retried.')
    await answer.getByRole('link', { name: 'Pull request #1' }).waitFor()
    await thread(page).getByText(`Read by @${provider}`).waitFor()
    await expect.poll(() => api.tasks.get({ id })).toMatchObject({ state: 'review' })

    await button(answer, 'Take over').click()
    await page.getByRole('menuitem', { name: 'Continue in terminal' }).click()
    await page.getByRole('status').filter({ hasText: 'Resting' }).waitFor()
    await expect.poll(() => screen(page)).toContain('adapter')
    const typed = models.script([{ shell: 'echo 3 > terminal.txt' }, { text: 'Made in the terminal.' }])
    await page.keyboard.type(typed)
    await expect.poll(() => screen(page)).toContain(typed)
    // Codex takes keys this quick for a paste, and an Enter right after them for its new line. Another key ends that.
    await page.keyboard.press('End')
    await page.keyboard.press('Enter')
    await expect.poll(() => screen(page)).toContain('Made in the terminal.')
    await page.getByRole('status').filter({ hasText: 'Resting' }).waitFor()
    // SHOT terminal

    await page.goto(inThread)
    const last = models.script([write('test.txt'), reply('It has a test now.')])
    await send(box, `@${provider} add a test ${last}`)
    await thread(page).getByText('Waits until the task is handed back').waitFor()
    // SHOT waiting
    await button(answer, 'Hand back').click()
    await message(thread(page), 'It has a test now.').getByRole('link', { name: 'Pull request #1' }).waitFor()
    await expect.poll(pulls).toEqual([['retry.txt', 'terminal.txt', 'test.txt']])

    const heard = JSON.stringify(models.requests(provider).findLast(({ text }) => text.includes(last)).body)
    for (const words of ['Try three times.', 'leave the adapter alone', 'Made in the terminal.'])
      expect(heard).toContain(words)
    const conversations = (await api.runs.list({})).flatMap(({ session }) => session?.providerSessionId ?? [])
    expect(conversations).toEqual([conversations[0], conversations[0]])
    expect(await api.tasks.list({})).toMatchObject([{ id, driver: null }])
  })

  test('work that began in a terminal is shown, copied, edited by hand and published', async () => {
    const { thorp, page, repo, pulls } = await enterWith('codex', 'adopted')
    writeFiles(repo.path, { 'parser.txt': 'a\n' })
    repo.git('add', '.')
    repo.git('commit', '-m', 'Begin the parser')
    writeFiles(repo.path, { 'lexer.txt': 'b\n' })
    const { id } = await thorp.api.sessions.create({ folder: repo.path, provider: 'codex' })
    await page.goto(`${thorp.url}/village/${id}`)
    await button(page, 'Bring into a channel').click()
    await dialog(page).getByRole('listitem').filter({ hasText: 'Begin the parser' }).getByText('Not pushed').waitFor()
    await dialog(page).getByText('lexer.txt').waitFor()
    // SHOT adopt
    await button(dialog(page), 'Make a task').click()

    await button(thread(page), 'Take over').click()
    await page.getByRole('menuitem', { name: 'Open in editor' }).click()
    const link = await dialog(page).getByRole('link', { name: 'VS Code' }).getAttribute('href')
    // SHOT editor
    writeFiles(decodeURIComponent(new URL(link).pathname), { 'by-hand.txt': 'c\n' })
    await button(dialog(page), 'Close').click()
    await button(thread(page), 'Hand back').click()
    await button(thread(page), 'Publish').waitFor()
    expect(await pulls()).toEqual([])
    await button(thread(page), 'Publish').click()
    await thread(page).getByRole('link', { name: 'Pull request #1' }).waitFor()
    // SHOT published
    expect(await pulls()).toEqual([['by-hand.txt', 'lexer.txt', 'parser.txt']])
  })
})
