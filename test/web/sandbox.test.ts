import { expect, test } from 'vitest'
import { scene } from '../support/scenes.ts'
import { button, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('a card names its edge and what a grant covers, and the task’s page withdraws that grant', async () => {
  const here = await scene(app.thorp, 'claude', { permissions: 'sandbox' })
  const { agent, now } = await here.begin()
  const page = await app.visit(`/channels/${here.channel}`)
  const host = { type: 'host', host: 'api.example.test' }
  const answered = agent.requests(host, host)
  await page.getByText('Let it reach a new host?').waitFor()
  await page.getByText('covers the host api.example.test').waitFor()
  await button(page, 'Allow for this task').click()
  expect(await answered).toEqual({ type: 'approve' })

  const { taskId } = await now()
  const task = await app.visit(`/tasks/${taskId}`)
  await task.getByText('the host api.example.test').waitFor()
  await button(task, 'Withdraw').click()
  await expect.poll(async () => (await app.thorp.api.tasks.get({ id: taskId })).grants).toEqual([])
})
