import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { codeOf, outcomeOf } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

test('from the command line: signed in again, back in by a code, and revoked with all that was made there', async () => {
  const thorp = await startThorp()
  onTestFinished(() => thorp.close())
  const ben = await thorp.addPerson('Ben')
  await ben.api.channels.create({ name: 'diary', private: true })
  const { code } = await ben.api.people.createRecoveryCode()
  async function on(machine, args, input = undefined) {
    const { stdout, stderr } = await thorp.run(args, { env: { THORP_HOME: join(thorp.dir, machine) }, input })
    return stdout + stderr
  }

  await on('laptop', ['join', (await thorp.cli('invite', 'Ben', '--again')).url, '--name', 'laptop'])
  expect(await on('laptop', ['recovery', 'show'])).toMatch(/locked you out of 1 private channel:\n +One opens on/)
  expect(await on('laptop', ['recovery', 'use', '-'], `${code}\n`)).toContain('Opened 1 private channel.')
  expect(await on('laptop', ['channel', 'list'])).toContain('diary')
  expect(await on('laptop', ['recovery', 'create'])).toMatch(/^[\da-f]{4}(-[\da-f]{4}){7}\n/)

  const { token } = JSON.parse(await on('laptop', ['token', 'create', 'script', '--json']))
  const script = thorp.apiWith(() => token)
  const browser = await thorp.api.auth.redeem(codeOf(await script.auth.link({})))
  await on('spare', ['join', (await script.auth.link({})).url, '--name', 'spare'])
  expect((await thorp.run(['host', 'revoke', 'laptop'])).stdout).toContain('joined through it: spare.')
  expect(await outcomeOf(thorp.apiWith(() => browser.token).auth.link({}))).toBe('signedOut')
  expect(await on('spare', ['channel', 'list'])).toContain('no longer knows this machine')
})
