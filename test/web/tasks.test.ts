import { expect, onTestFinished, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { button, dialog, thread, useSharedApp } from './app.ts'

const app = useSharedApp()

test('a task has one card with its whole change, marks unpushed work, and has a page', async () => {
  const { thorp, visit } = app
  const github = await startGithub()
  onTestFinished(() => github.close())
  github.signIn(thorp.home)
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo({ remote: await github.createRepo('shop') }) })
  const steps = [write('retry.ts'), write('delay.ts'), reply('Uploads are retried.', { title: 'Retry uploads' })]
  const { run, message } = await here.ask(steps, { text: 'retry failed uploads' })
  const pause = gate()
  const stopped = await here.mention([write('jitter.ts'), pause.step], { text: 'add jitter', thread: run.replyId })
  await pause.reached
  await thorp.api.runs.stop(stopped)
  await stopped.ended()

  const page = await visit(`/channels/${here.channel}/threads/${run.replyId}`)
  const card = thread(page).getByRole('region', { name: 'Change' })
  await card.getByText('3 files').waitFor()
  await card.getByText('Unpushed work').waitFor()
  await button(thread(page), 'View its part').last().click()
  await dialog(page)
    .getByRole('heading', { name: /jitter.ts/ })
    .waitFor()
  expect(
    await dialog(page)
      .getByRole('heading', { name: /retry.ts/ })
      .count(),
  ).toBe(0)
  await page.keyboard.press('Escape')
  await button(card, 'Merge').click()
  await dialog(page).getByText('Merging now leaves it out').waitFor()
  await page.keyboard.press('Escape')

  await card.getByRole('link', { name: 'Open the task' }).click()
  await page.getByRole('heading', { level: 1, name: 'Retry uploads' }).waitFor()
  await page.getByRole('article').getByText(message.text.slice(8, 28)).waitFor()
  expect(await page.getByRole('complementary', { name: 'Runs' }).getByRole('link').count()).toBe(2)
  await button(page, 'Publish').click()
  await page.getByText('Unpushed work').waitFor({ state: 'detached' })
  const { branch, saved } = (await thorp.api.tasks.get({ id: run.taskId })).change
  expect(here.repo.git('ls-remote', 'origin', branch)).toContain(saved)
  await page.getByRole('tab', { name: /Changes/ }).click()
  for (const name of [/retry.ts/, /jitter.ts/]) await page.getByRole('heading', { name }).waitFor()
})
