import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { isRunning, readJournal } from '../support/keeper.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { NO_SMALL_DISK, smallDisk } from '../support/small-disk.ts'
import { outcomeOf } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

test('a full disk is named to a caller and in a run’s notice, and a retry goes on from the work', async ({ skip }) => {
  const disk = smallDisk(32)
  skip(!disk.mounted, NO_SMALL_DISK)
  const thorp = await startThorp({ env: { THORP_HOME: disk.dir } })
  onTestFinished(() => thorp.close())
  const here = await scene(thorp, 'claude')
  const held = gate()
  const steps = [write('kept.txt'), held.step]
  const mention = await here.mention(steps)
  await held.reached
  const [keeper] = readJournal(join(disk.dir, 'private/sessions', (await mention.now()).sessionId))[0].processes

  disk.fill()
  await expect.poll(() => outcomeOf(here.say('x'.repeat(30_000)))).toBe('diskFull')
  held.open({ text: 'More than the journal has room for. '.repeat(500) })
  await expect.poll(() => isRunning(keeper.pid)).toBe(false)
  disk.free()

  expect(await mention.ended()).toMatchObject({ state: 'failed' })
  expect(await mention.answers()).toMatchObject([{ kind: 'notice', problem: { code: 'diskFull' } }])
  steps.splice(0, 2, reply('Done'))
  const { branch } = await thorp.api.runs.wait(await thorp.api.runs.retry({ id: mention.id }))
  expect(here.repo.git('show', `${branch}:kept.txt`)).toBe('new')
})

test('a start on a full disk ends, and names the cause', async ({ skip }) => {
  const disk = smallDisk(32)
  skip(!disk.mounted, NO_SMALL_DISK)
  const thorp = await startThorp({ env: { THORP_HOME: disk.dir } })
  onTestFinished(() => thorp.close())
  await thorp.kill()
  disk.fill()
  const { exitCode, stderr } = await thorp.run(['serve'])
  disk.free()
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/disk/i)])
})
