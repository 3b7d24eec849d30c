import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { gate, PROVIDERS, reply, scene } from '../support/scenes.ts'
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

describe.each(PROVIDERS)('why %s has not replied', (provider) => {
  test('a request, then a queue, then a failure; and nothing once it has', async () => {
    const here = await scene(thorp, provider, { permissions: 'ask' })
    const held = gate()
    const first = await here.mention([{ shell: 'touch asked.txt' }, held.step])
    const request = await first.request()
    expect(await firstCause(here.channel)).toMatch(/^permission: .*touch asked\.txt/)
    const second = await here.mention([reply('Done')], { thread: first.message.id })
    expect(await firstCause(here.channel)).toMatch(/^session: .*after an earlier run/)

    await thorp.cli('approve', request.id)
    held.open({ status: 401 })
    await second.ended()
    expect(await firstCause('--message', first.message.id)).toMatch(/^session: .*not signed in/)
    const checks = await thorp.cli('doctor', here.channel)
    expect([...new Set(checks.map(({ check }) => check))]).toEqual([
      'host',
      'cli',
      'handle',
      'worktree',
      'permission',
      'session',
    ])
  })

  test('a missing CLI comes before a misspelled handle', async () => {
    const here = await scene(thorp, provider, { handle: `${provider}7` })
    await here.say(`@${provider} hello`)
    const cli = join(thorp.bin, provider)
    renameSync(cli, `${cli}.away`)
    const cause = await firstCause(here.channel).finally(() => renameSync(`${cli}.away`, cli))
    expect(cause).toMatch(/^cli: .*install/is)
    expect(await firstCause(here.channel)).toMatch(new RegExp(`^handle: .*Did you mean @${provider}7`))
  })
})

test('a message with no mention, a quoted one and one that was edited in', async () => {
  const here = await scene(thorp, 'claude')
  const [plain, quoted] = [await here.say('anyone?'), await here.say(`\`@${here.handle}\``)]
  expect(await firstCause('--message', plain.id)).toMatch(/^handle: .*mentions no agent/)
  expect(await firstCause('--message', quoted.id)).toMatch(/^handle: .*inside code/)
  await thorp.cli('edit', plain.id, `@${here.handle} anyone?`)
  expect(await firstCause('--message', plain.id)).toMatch(/^handle: .*an edit wakes nobody/)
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
