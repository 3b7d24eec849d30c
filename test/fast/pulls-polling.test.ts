import { expect, onTestFinished, test } from 'vitest'
import { startGitlab } from '../support/gitlab.ts'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'

const thorp = useHub()

test('a merge on the forge is noticed, and then the forge is asked no more', async () => {
  const gitlab = await startGitlab()
  onTestFinished(gitlab.close)
  gitlab.signIn(thorp.home)
  const open = async (name) => {
    const s = await scene(thorp, 'claude', { repo: thorp.makeRepo({ remote: await gitlab.createRepo(name) }) })
    return { ...s, ...(await s.ask([write('a.txt'), reply('Done.')])) }
  }
  const callsTo = async (name) => (await gitlab.seen()).calls.filter(({ path }) => path.includes(name)).length
  const ended = await open('ended')
  await open('witness')
  await gitlab.mergePull('ended', 1)
  function branchLater() {
    thorp.clock.advance(1)
    return ended.repo.git('ls-remote', 'origin', ended.run.branch)
  }
  await expect.poll(branchLater, { interval: 200 }).toBe('')
  expect((await ended.now()).pull.state).toBe('merged')

  async function passHours() {
    const before = await callsTo('witness')
    function tick() {
      thorp.clock.sleep(120)
      return callsTo('witness')
    }
    await expect.poll(tick, { interval: 50 }).toBeGreaterThan(before + 10)
    return callsTo('ended')
  }
  expect(await passHours()).toBe(await passHours())
})
