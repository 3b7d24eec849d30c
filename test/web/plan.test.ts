import { expect, test } from 'vitest'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { button, composer, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })
const PLAN =
  '## Retry uploads\n\n1. Add `retries` to the **uploader**.\n2. Wait longer after each failure.\n3. Test both.'

test('a plan is asked for in the composer, changed, approved and kept in the channel', async () => {
  const { thorp } = app
  const here = await scene(thorp, 'claude')
  const page = await app.visit(`/channels/${here.channel}`)
  const held = gate()
  await composer(page).fill(`@${here.handle} retry uploads ${thorp.models.script([held.step])}`)
  await button(page, 'Plan first').click()
  await composer(page).press('Enter')
  const { agent, text } = await held.reached
  expect(text).toContain('Plan first, and change nothing')

  const first = agent.plans(PLAN)
  await button(page, 'Say what to change').click()
  await page.getByRole('textbox', { name: 'What should change?' }).fill('Three tries at most')
  await button(page, 'Ask for a new plan').click()
  expect(await first).toEqual({ type: 'deny', reason: 'Three tries at most' })

  const second = agent.plans(`${PLAN}\n4. Stop after three tries.`)
  const step = page.getByRole('listitem').filter({ hasText: /^Stop after three tries/ })
  await step.waitFor()
  await button(page, 'Approve plan').click()
  expect(await second).toEqual({ type: 'approve' })
  await page.getByRole('form', { name: 'Go ahead with this plan?' }).waitFor({ state: 'detached' })
  await step.waitFor()
  await agent.posts('Done')
  await agent.goesIdle()
})

test('a usage limit offers two ways on, and the task’s app has a link and Stop', async () => {
  const { thorp } = app
  const channel = { devCommand: 'npm run dev', keepLocal: true }
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo(), channel })
  const { handle } = await thorp.api.agents.add({ channel: here.channel, provider: 'codex' })
  const resetsAt = Date.now() + 3600_000
  async function limit({ agent }) {
    if (agent.spec.provider === 'codex') return reply('Finished')
    const windows = [
      { minutes: 300, left: 0, resetsAt },
      { minutes: 10_080, left: 0.6, resetsAt },
    ]
    await agent.emits({ type: 'allowance', windows, resetsAt })
    return { fails: { code: 'usageLimit', params: { name: 'Claude Code' } } }
  }
  await here.ask([write('a.txt'), limit])
  const page = await app.visit(`/channels/${here.channel}`)
  await button(page, 'Run').click()
  expect(await page.getByRole('link', { name: '127.0.0.1:5173' }).getAttribute('href')).toBe('http://127.0.0.1:5173/')
  await button(page, 'Log').click()
  await page.getByRole('log', { name: 'Log' }).getByText('ready').waitFor()
  await button(page, 'Stop').click()
  await button(page, 'Run').waitFor()

  await button(page, 'Go on at the reset').click()
  await page.getByText('goes on by itself').waitFor()
  await button(page, `Go on now with @${handle}`).click()
  expect(await here.nth(2)).toMatchObject({ handle, state: 'done' })
  await page.getByRole('region', { name: 'Usage limit' }).waitFor({ state: 'detached' })

  await page.goto(`${thorp.url}/usage`)
  await page.getByText('60% left').waitFor()
})
