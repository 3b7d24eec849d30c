import { expect, test } from 'vitest'
import { reply, scene, write } from '../support/scenes.ts'
import { button, useSharedApp } from './app.ts'

const app = useSharedApp({ scripted: true })

test('with no sandbox the check waits for a click, and the card then shows what Thorp saw', async () => {
  const { thorp } = app
  const files = { 'check.sh': 'echo Fine\n', 'test/cart.js': "test('adds up', f)\n" }
  const channel = { checkCommand: '. ./check.sh', checkTries: 0, keepLocal: true }
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo({ files }), permissions: 'sandbox', channel })
  const breaks = write('check.sh', 'echo "<b>Expected 3, got 4</b>"; exit 1\n')
  await here.ask([breaks, write('test/cart.js', ''), reply('All tests pass.')])
  const page = await app.visit(`/channels/${here.channel}`)
  const check = page.getByRole('region', { name: 'Check', exact: true })
  await check.getByText('Removes or skips tests: test/cart.js').waitFor()
  await check.getByText('Changes the check itself: check.sh').waitFor()
  await button(page, 'Run without a sandbox').click()
  await check.getByText('Check failed').waitFor()
  await button(page, 'Output').click()
  expect(await check.getByRole('log').textContent()).toBe('<b>Expected 3, got 4</b>')
  await page.goto(`${thorp.url}/board`)
  await page.getByRole('listitem').getByText('Check failed').waitFor()
})
