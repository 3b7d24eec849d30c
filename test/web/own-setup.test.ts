import { expect, test } from 'vitest'
import { gate } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { button, composer, useApp } from './app.ts'

const start = useApp({ scripted: true })

test('from a folder’s proposal, through a skill and a model in the composer, to what the run loaded', async () => {
  const { thorp, page, link } = await start()
  const { path } = thorp.makeRepo({ files: { '.gitignore': '.env\n', 'package-lock.json': '{}', '.mcp.json': '{}' } })
  writeFiles(path, { '.env': 'PORT=1' })
  await page.goto(await link())
  await page.getByRole('textbox', { name: 'Repository' }).fill(path)
  await page.getByText('npm ci').waitFor()
  await page.getByRole('button', { name: /^Create #/ }).click()
  await composer(page).waitFor()
  const [{ id: channel, setupCommand }] = await thorp.api.channels.list()
  expect(setupCommand).toBe('npm ci')
  expect(await thorp.api.setup.propose({ path })).toMatchObject({ included: ['.env'], trusted: false })
  await thorp.api.channels.update({ channel, setupCommand: null })

  await composer(page).fill('@claude /')
  await page.getByRole('option', { name: /^\/review/ }).waitFor()
  await composer(page).pressSequentially('dep')
  await composer(page).press('Tab')
  expect(await composer(page).inputValue()).toBe('@claude /deploy ')
  await button(page, 'Model').click()
  await page.getByRole('menuitemradio', { name: 'Large' }).click()
  await page.getByRole('menuitemradio', { name: 'high' }).click()
  await page.keyboard.press('Escape')
  const held = gate()
  const marker = thorp.models.script([held.step])
  await composer(page).fill(`@claude /deploy ${marker}`)
  await button(page, 'Large · high').waitFor()
  await composer(page).press('Enter')
  await held.reached
  const [run] = await thorp.api.runs.list({ channel })
  expect(thorp.host.orderOf(run)).toEqual({
    model: 'large',
    effort: 'high',
    invocation: { name: 'deploy', args: marker },
  })

  await thorp.host.loads(run, [
    ...['deploy', 'review'].map((name) => ({ kind: 'skill', name })),
    { kind: 'instructions', name: 'CLAUDE.local.md' },
    { kind: 'server', name: 'tracker', leftOut: 'failed' },
    { kind: 'hook', name: 'PostToolUse: npm run format', leftOut: 'untrusted' },
  ])
  await page.goto(`${thorp.url}/runs/${run.id}?tab=setup`)
  await page.getByRole('region', { name: 'Loaded' }).getByText('CLAUDE.local.md').waitFor()
  await page.getByRole('listitem').filter({ hasText: 'tracker' }).getByText('It did not start.').waitFor()
  await button(page, 'Trust this repository').click()
  await page.getByText('They load from the next run on.').waitFor()
  expect(await thorp.api.setup.propose({ path })).toMatchObject({ trusted: true })
})
