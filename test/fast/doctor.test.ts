import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'

const thorp = useHub()

async function firstCause(about) {
  const cause = (await thorp.api.doctor.check(about)).find(({ ok }) => !ok)
  return cause && `${cause.check}: ${cause.detail}`
}

test('why an agent has not replied: a request, then a queue, then a failure; and nothing once it has', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'ask' })
  const held = gate()
  const first = await here.mention([{ shell: 'touch asked.txt' }, held.step])
  const request = await first.request()
  expect(await firstCause({ channel: here.channel })).toMatch(/^permission: .*touch asked\.txt/)
  const second = await here.mention([reply('Done')], { thread: first.message.id })
  expect(await firstCause({ channel: here.channel })).toMatch(/^session: .*after an earlier run/)

  await thorp.cli('approve', request.id)
  held.open({ fails: { code: 'cliSignedOut', params: { name: 'Claude Code', command: 'claude auth login' } } })
  await second.ended()
  expect(await firstCause({ message: first.message.id })).toMatch(/^session: .*not signed in/)
  const checks = await thorp.api.doctor.check({ channel: here.channel })
  expect(checks.filter(({ ok }) => !ok)).toEqual([])
  expect([...new Set(checks.map(({ check }) => check))]).toEqual([
    'host',
    'cli',
    'handle',
    'worktree',
    'permission',
    'session',
  ])
})

test('a message with no mention, a quoted one and one that was edited in', async () => {
  const here = await scene(thorp, 'claude')
  const [plain, quoted] = [await here.say('anyone?'), await here.say(`\`@${here.handle}\``)]
  expect(await firstCause({ message: plain.id })).toMatch(/^handle: .*mentions no agent/)
  expect(await firstCause({ message: quoted.id })).toMatch(/^handle: .*inside code/)
  await thorp.cli('edit', plain.id, `@${here.handle} anyone?`)
  expect(await firstCause({ message: plain.id })).toMatch(/^handle: .*an edit wakes nobody/)
})
