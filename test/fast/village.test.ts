import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'

const thorp = useHub()

const resting = { activity: 'idle', status: 'resting' }
const ended = () => ({ activity: 'exited', status: 'done', since: thorp.clock.now() })
const projects = async () => (await thorp.api.projects.list()).map(({ name }) => name)

test('a session stays in its project once its worktree is gone', async () => {
  const cwd = '/data/worktrees/terminals/shop-713d2c42'
  await thorp.host.shows('one', resting, { cwd, projectPath: '/code/shop', branch: 'claude/session' })
  await thorp.host.shows('one', ended(), { cwd, projectPath: cwd, branch: null })
  expect(await projects()).toEqual(['shop'])
  expect(await thorp.api.sessions.get({ id: 'one' })).toMatchObject({
    projectPath: '/code/shop',
    branch: 'claude/session',
  })
})

test('a project with no running session can be removed, stays away, and comes back with a session', async () => {
  const remove = () => thorp.run(['project', 'remove', 'work'])
  await thorp.host.shows('one', resting)
  expect((await remove()).stderr).toContain('still running in work')
  await thorp.host.shows('one', ended())
  await remove()
  // A host tells of its ended sessions again at each start.
  await thorp.host.shows('one', ended())
  expect([await projects(), await thorp.api.sessions.list({})]).toEqual([[], []])

  const { projectId } = await thorp.api.sessions.hide({ id: 'one', hidden: false })
  expect(await thorp.api.projects.list()).toMatchObject([{ id: projectId }])
  await remove()
  await thorp.host.shows('one', resting)
  expect(await projects()).toEqual(['work'])
})

test.each([
  ['a terminal that has not named it yet', {}, { resumes: 'talk' }],
  ['a session that was started elsewhere', { providerSessionId: 'talk' }, { kind: 'external' }],
])('a conversation keeps its buddy’s name and look in %s', async (_, state, more) => {
  await thorp.host.shows('old', { ...ended(), providerSessionId: 'talk' }, { kind: 'external' })
  const { name, seq } = await thorp.api.sessions.get({ id: 'old' })
  await thorp.host.shows('new', { ...resting, ...state }, more)
  expect(await thorp.api.sessions.list({})).toMatchObject([{ id: 'new', name, look: seq }])
})
