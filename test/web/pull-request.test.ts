import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { giteaMissing, startGitea } from '../support/gitea.ts'
import { reply, write } from '../support/scenes.ts'
import { button, composer, dialog, message, send, thread, useApp } from './app.ts'

const start = useApp()

/** The checkout's files, what git keeps of its state, and the CLIs' settings. */
function ownFiles(checkout, home) {
  const tracked = readdirSync(checkout).filter((name) => name !== '.git')
  const paths = [
    ...[...tracked, '.git/HEAD', '.git/index', '.git/config', '.git/refs/heads/main'].map((name) =>
      join(checkout, name),
    ),
    ...['.claude/settings.json', '.codex/config.toml', '.gitconfig'].map((name) => join(home, name)),
  ]
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'base64')]))
}

describe.skipIf(giteaMissing)(`from a mention to a pull request${giteaMissing && ` (${giteaMissing})`}`, () => {
  let gitea
  beforeAll(async () => {
    gitea = await startGitea()
  })
  afterAll(() => gitea?.close())

  test.for([
    ['claude', 'Claude Code'],
    ['codex', 'Codex'],
  ])('%s opens one, and adds to it from the thread', async ([provider, product]) => {
    const { thorp, page, link } = await start()
    gitea.signIn(thorp.home)
    const repo = thorp.makeRepo({ remote: await gitea.createRepo(provider) })
    const before = ownFiles(repo.path, thorp.home)
    const pulls = `repos/${gitea.user}/${provider}/pulls`
    const changed = async () => (await gitea.api('GET', `${pulls}/1/files`)).map(({ filename }) => filename).sort()

    await page.goto(await link('/desk'))
    await button(page, 'New channel').click()
    await page.getByLabel('Name', { exact: true }).fill('Upload Retries')
    await page.getByRole('textbox', { name: 'Repository' }).fill(repo.path)
    await button(page, 'Create channel').click()
    await page.waitForURL('**/channels/upload-retries')

    await button(page, 'Add').click()
    await page.getByRole('menuitem', { name: 'A coding agent' }).click()
    const sheet = page.getByRole('dialog', { name: 'Add to this channel' })
    await sheet.getByRole('radio', { name: product }).check()
    expect(await sheet.getByLabel('Handle').inputValue()).toBe(provider)
    expect(await sheet.getByRole('radio', { name: 'Ask me while it runs' }).isChecked()).toBe(true)
    await button(sheet, 'Add agent').click()
    await sheet.waitFor({ state: 'detached' })

    const command = 'echo 5 > limit.txt'
    const first = thorp.models.script([{ shell: command }, reply('The limit is **five**.', { title: 'Limit retries' })])
    await send(composer(page), `@${provider} limit the retries ${first}`)
    const card = page.getByRole('region', { name: `Run of @${provider}` })
    await card.getByText('Waiting for you').waitFor()
    expect(await card.locator('pre').innerText()).toContain(command)
    await expect.poll(() => page.title()).toBe('(1) #upload-retries · Thorp')
    await button(card, 'Approve').click()

    const answer = message(page, 'The limit is five.')
    const href = await answer.getByRole('link', { name: 'Pull request #1' }).getAttribute('href')
    expect(await gitea.api('GET', pulls)).toMatchObject([{ html_url: href, title: 'Limit retries', state: 'open' }])
    expect(await changed()).toEqual(['limit.txt'])
    const { head } = await gitea.api('GET', `${pulls}/1`)
    expect(await gitea.api('GET', `repos/${gitea.user}/${provider}/raw/limit.txt?ref=${head.sha}`)).toBe(5)
    await page.getByText(`@${provider} finished`).waitFor()

    await button(answer, 'View diff').click()
    await page.getByRole('dialog').getByRole('heading', { name: 'limit.txt +1 −0' }).waitFor()
    await page.keyboard.press('Escape')

    await answer.hover()
    await button(answer, 'Reply in thread').click()
    const box = thread(page).getByRole('textbox')
    await expect.poll(() => box.inputValue()).toBe(`@${provider} `)
    const second = thorp.models.script([{ shell: 'echo 200 > delay.txt' }, reply('Added a delay.')])
    await page.keyboard.type(`add a delay ${second}`)
    await page.keyboard.press('Enter')
    await button(thread(page), 'Approve').click()
    const again = message(thread(page), 'Added a delay.').getByRole('link', { name: 'Pull request #1' })
    expect(await again.getAttribute('href')).toBe(href)
    await expect.poll(changed).toEqual(['delay.txt', 'limit.txt'])
    expect(await gitea.api('GET', `${pulls}?state=all`)).toHaveLength(1)

    const third = thorp.models.script([{ tool: 'pull_request_merge', input: {} }, reply('Ready to merge.')])
    await send(box, `@${provider} merge it ${third}`)
    const proposal = message(thread(page), 'Ready to merge.').getByRole('listitem')
    const open = await gitea.api('GET', `${pulls}/1`)
    await proposal.getByText(`At commit ${open.head.sha}`).waitFor()
    expect((await gitea.api('GET', `${pulls}/1`)).merged).toBe(false)
    await button(proposal, 'Merge').click()
    await proposal.getByText('Done by').waitFor()
    expect((await gitea.api('GET', `${pulls}/1`)).merged).toBe(true)

    expect(ownFiles(repo.path, thorp.home)).toEqual(before)
    expect(repo.git('status', '--porcelain')).toBe('')
  })

  test('its failed check is handed over, its diff is commented on, and it is merged', {
    timeout: 300_000,
  }, async () => {
    const { thorp, page, enter, post } = await start()
    const { script } = thorp.models
    gitea.signIn(thorp.home)
    const repo = thorp.makeRepo({ remote: await gitea.createRepo('followed') })
    await enter({ repo, agents: [{ provider: 'claude', permissions: 'edit' }] })
    const code = 'export const limit = 5\nexport const delay = 0\n'
    await post(
      `@claude limit upload retries, keep delay ${script([write('retry.ts', code), reply('The limit is five.')])}`,
    )
    const card = message(page.getByRole('main'), 'The limit is five.').first().getByRole('region', { name: 'Change' })
    await card.getByText('No checks or reviews').waitFor()

    const [{ publication }] = await thorp.api.runs.list({})
    const text = `<b>Expected</b> a delay ${script([write('delay.ts'), reply('Added the delay.')])}`
    await gitea.setCheck('followed', publication.commit, { name: 'lint', state: 'passed' })
    await gitea.setCheck('followed', publication.commit, { name: 'unit tests', state: 'failed', text })
    const comments = [{ path: 'retry.ts', line: 2, text: 'Zero will hammer the server.' }]
    await gitea.addReview('followed', 1, { by: 'tester', verdict: 'comment', text: 'Nearly there.', comments })
    await card.getByRole('button', { name: /1 check failed.*Commented/ }).click()
    await card.getByText(text).waitFor()
    await card.getByText('retry.ts:2').waitFor()
    await button(card, 'Hand to @claude').click()
    await card.getByText('Handed over').first().waitFor()
    await page.getByRole('link', { name: /@claude is waiting in a thread/ }).click()
    await button(thread(page), 'Approve').click()
    const fixed = await thorp.api.runs.wait({ id: (await thorp.api.runs.list({}))[1].id })
    expect(fixed.publication).toMatchObject({ state: 'opened', branch: publication.branch })

    await button(card, 'View diff').click()
    const words = ['Make it six.', `And explain this. ${script([reply('Explained.')])}`]
    for (const [index, comment] of words.entries()) {
      await button(dialog(page), `Comment on line ${index + 1}`)
        .last()
        .click()
      await page.keyboard.type(comment)
    }
    await page.keyboard.press('Escape')
    await dialog(page).locator('[aria-label=Diff]:focus').waitFor()
    await page.keyboard.press('Escape')
    await button(card, 'View diff').click()
    await dialog(page).getByText('2 comments').waitFor()
    await button(dialog(page), 'Send to @claude').click()
    await dialog(page).waitFor({ state: 'detached' })
    await thread(page).getByText('Fix the failed checks and address the reviews of pull request #1').first().waitFor()
    await message(thread(page), 'Make it six.').getByText('+export const delay = 0').waitFor()
    await message(thread(page), 'Explained.').waitFor()

    await card.getByText('1 check failed').waitFor({ state: 'detached' })
    await button(card, 'Merge').click()
    await dialog(page).getByText(fixed.publication.commit).waitFor()
    await dialog(page).getByRole('radio', { name: 'Squash into one commit' }).check()
    await button(dialog(page), 'Merge').click()
    await card.getByText('Merged', { exact: true }).waitFor()
    expect(await gitea.api('GET', `repos/${gitea.user}/followed/commits?stat=false`)).toHaveLength(2)
  })
})
