import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { PROVIDERS, scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

async function firstCause(...args) {
  const { exitCode, stdout } = await thorp.run(['doctor', ...args, '--json'])
  const cause = JSON.parse(stdout).find(({ ok }) => !ok)
  expect(exitCode).toBe(cause ? 1 : 0)
  return cause && `${cause.check}: ${cause.detail}`
}

test.each(PROVIDERS)('a missing %s comes before a misspelled handle', async (provider) => {
  const here = await scene(thorp, provider, { handle: `${provider}7` })
  expect(await firstCause(here.channel)).toBeUndefined()
  await here.say(`@${provider} hello`)
  const cli = join(thorp.bin, provider)
  renameSync(cli, `${cli}.away`)
  const cause = await firstCause(here.channel).finally(() => renameSync(`${cli}.away`, cli))
  expect(cause).toMatch(/^cli: .*install/is)
  expect(await firstCause(here.channel)).toMatch(new RegExp(`^handle: .*Did you mean @${provider}7`))
})

test('a failing setup command, and a folder that is gone', async () => {
  const here = await scene(thorp, 'claude', { channel: { setupCommand: 'exit 1' } })
  await here.ask([])
  expect(await firstCause(here.channel)).toMatch(/^worktree: The setup command failed/)
  rmSync(here.repo.path, { recursive: true, maxRetries: 5 })
  expect(await firstCause(here.channel)).toMatch(/^worktree: There is no folder/)
})

test('a Thorp that is not running', async () => {
  await thorp.cli('down')
  expect(await firstCause()).toMatch(/^host: Thorp is not running/)
})
