import { expect, onTestFinished, test } from 'vitest'
import { controlledClock } from '../support/clock.ts'
import { startGitlab } from '../support/gitlab.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

test('a merge on the forge is noticed, and then the forge is asked no more', async () => {
  const clock = controlledClock()
  const [gitlab, thorp] = await Promise.all([startGitlab(), startThorp({ clock })])
  onTestFinished(() => thorp.close().then(gitlab.close))
  gitlab.signIn(thorp.home)
  const open = async (name) => {
    const s = await scene(thorp, 'claude', { repo: thorp.makeRepo({ remote: await gitlab.createRepo(name) }) })
    return { ...s, ...(await s.ask([write('a.txt'), reply('Done.')])) }
  }
  const callsTo = async (name) => (await gitlab.seen()).calls.filter(({ path }) => path.includes(name)).length
  const ended = await open('ended')
  await open('witness')
  await gitlab.mergePull('ended', 1)
  await expect.poll(() => ended.repo.git('ls-remote', 'origin', ended.run.branch), { interval: 500 }).toBe('')
  expect((await ended.now()).pull.state).toBe('merged')

  async function passHours() {
    const before = await callsTo('witness')
    function tick() {
      clock.sleep(120)
      return callsTo('witness')
    }
    await expect.poll(tick, { interval: 200 }).toBeGreaterThan(before + 10)
    return callsTo('ended')
  }
  expect(await passHours()).toBe(await passHours())
})
