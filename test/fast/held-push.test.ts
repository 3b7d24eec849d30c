import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'

const thorp = useHub()

const changesCi = [write('.gitlab-ci.yml'), reply('Done')]
const heldFor = async (run) => (await thorp.api.desk.list()).filter(({ runId }) => runId === run.id)

test('a released push leaves the desk although its branch had to take another name', async () => {
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
  const { run } = await here.ask(changesCi)
  const [{ id, branch }] = await heldFor(run)
  here.repo.git('push', 'origin', `main:refs/heads/${branch}/in-the-way`)

  await thorp.api.desk.answer({ id, answer: { type: 'approve' } })
  const { publication } = await thorp.api.runs.get(run)
  expect(publication.state).toBe('pushed')
  expect(publication.branch).not.toBe(branch)
  expect(await heldFor(run)).toEqual([])
  expect((await thorp.api.sessions.get({ id: run.sessionId })).state.status).toBe('done')
})

test('a held push gives way to a later run of its branch, and never to an earlier one', async () => {
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
  const first = await here.ask(changesCi)
  const second = await here.ask([write('more.txt'), reply('More')], { thread: first.message.id })
  expect(await heldFor(first.run)).toEqual([])
  expect((await first.now()).publication).toMatchObject({ state: 'local', problem: { code: 'pushSuperseded' } })

  await thorp.api.runs.publish(first.run)
  expect(await heldFor(second.run)).toMatchObject([{ kind: 'push', answerable: true }])
  expect((await second.now()).publication.state).toBe('held')
})

test('once a channel keeps work local, neither a release nor a retry pushes', async () => {
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
  const { run } = await here.ask(changesCi)
  await thorp.cli('channel', 'set', here.channel, '--keep-local')
  await thorp.api.desk.answer({ id: (await heldFor(run))[0].id, answer: { type: 'approve' } })
  const kept = { state: 'local', problem: { code: 'keptLocal' } }
  expect([(await thorp.api.runs.get(run)).publication, await heldFor(run)]).toMatchObject([kept, []])
  expect((await thorp.api.runs.publish(run)).publication).toMatchObject(kept)
  expect(here.repo.git('ls-remote', '--heads', 'origin', run.branch)).toBe('')
})
