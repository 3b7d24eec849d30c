import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()
let forge
let count = 0
beforeAll(async () => {
  forge = await startGithub()
})
afterAll(() => forge.close())

async function hosted(settings = {}) {
  forge.signIn(thorp.home)
  const name = `repo-${++count}`
  const repo = thorp.makeRepo({ remote: await forge.createRepo(name) })
  return { ...(await scene(thorp, 'claude', { repo, ...settings })), name }
}

const deskHolds = (...codes) =>
  expect.poll(async () => (await thorp.api.desk.list()).map(({ problem }) => problem.code)).toEqual(codes)
const taskOf = ({ taskId }) => thorp.api.tasks.get({ id: taskId })

test('a rejected push is at the desk until it goes through', async () => {
  const s = await hosted()
  thorp.host.failsAt('publishing', 'pushRefused', { remote: 'origin' })
  const { run } = await s.ask([write('a.txt'), reply('Done.')])
  await deskHolds('pushRefused')
  expect((await taskOf(run)).state).toBe('needs-you')

  await thorp.api.tasks.publish({ id: run.taskId })
  await deskHolds()
  expect((await taskOf(run)).state).toBe('review')
})

test('a failed check is at the desk while no agent is on it, and stays away once dismissed', async () => {
  const s = await hosted()
  const { run } = await s.ask([write('a.txt'), reply('Done.')])
  const check = async (state) => {
    await forge.setCheck(s.name, run.publication.commit, { name: 'unit', state })
    await thorp.api.pulls.refresh(run)
  }
  await check('failed')
  await deskHolds('stuckOnChecks')

  const { agent, ended } = await s.begin({ thread: run.replyId })
  await deskHolds()
  await agent.posts('I could not mend it.')
  await agent.goesIdle()
  await ended()
  await deskHolds('stuckOnChecks')

  await thorp.api.desk.dismiss((await thorp.api.desk.list())[0])
  await thorp.restart()
  await check('failed')
  expect(await thorp.api.desk.list()).toEqual([])
  await check('pending')
  await check('failed')
  await deskHolds('stuckOnChecks')
  await check('passed')
  await deskHolds()
})

test('a conflict is at the desk until its pull request is closed', async () => {
  const s = await hosted()
  const { run } = await s.ask([write('a.txt', 'one\n'), reply('Done.')])
  await s.ask([write('a.txt', 'two\n'), reply('Done.')])
  await forge.mergePull(s.name, 2)
  await thorp.api.pulls.refresh(run)
  await deskHolds('stuckOnConflict')

  await forge.closePull(s.name, 1)
  await thorp.api.pulls.refresh(run)
  await deskHolds()
  expect((await taskOf(run)).state).toBe('done')
})

test('a task costs what its runs have spent, for those who may see it', async () => {
  const s = await scene(thorp, 'claude', { channel: { private: true } })
  const { run } = await s.ask([reply('Done.')])
  await s.ask([reply('Again.')], { thread: run.replyId })
  const { total } = await thorp.api.usage.channel({ channel: s.channel })
  await s.ask([reply('Another task.')])
  expect(total.inputTokens).toBeGreaterThan(0)
  expect(await thorp.api.usage.tasks({ ids: [run.taskId] })).toEqual({ [run.taskId]: total })
  expect(await (await thorp.addPerson('Ada')).api.usage.tasks({ ids: [run.taskId] })).toEqual({})
})

test('an agent is one character through its runs on a task, under the task’s title', async () => {
  const s = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
  const { run } = await s.ask([write('a.txt'), reply('One.', { title: 'Count to three' })])
  await s.ask([reply('Two.')], { thread: run.replyId })
  await s.ask([reply('Three.')], { thread: run.replyId })
  await s.ask([reply('Another task.')])
  const buddies = await Promise.all((await s.runs()).map(({ sessionId }) => thorp.api.sessions.get({ id: sessionId })))
  const [first, , , other] = buddies.map(({ seq }) => seq)
  expect(buddies.map(({ look, seq }) => look ?? seq)).toEqual([first, first, first, other])
  expect((await thorp.api.sessions.list({})).map(({ task }) => task)).toEqual([
    'Count to three',
    expect.stringMatching(/^please/),
  ])
})

test('closing a task closes its pull request and removes its worktree, and keeps what was not pushed', async () => {
  const s = await hosted()
  const { run } = await s.ask([write('a.txt'), reply('Done.')])
  const { id, worktree } = await taskOf(run)
  writeFileSync(join(worktree, 'mine.txt'), 'by hand\n')

  const { branch, ...task } = await thorp.cli('close', id)
  expect(task).toMatchObject({ state: 'done', worktree: null, pull: { state: 'closed' } })
  expect(existsSync(worktree)).toBe(false)
  expect(s.repo.git('show', `${branch}:mine.txt`)).toContain('by hand')
  expect(s.repo.git('ls-remote', 'origin', run.branch)).toContain(run.publication.commit)
})

test('closing stops a run only once that is confirmed, and new work opens the task again', async () => {
  const s = await scene(thorp, 'claude', { repo: thorp.makeRepo(), channel: { keepLocal: true } })
  const held = gate()
  const mentioned = await s.mention([write('a.txt', 'half\n'), held.step])
  await held.reached
  const { taskId: id } = await mentioned.now()
  expect(await outcomeOf(thorp.api.tasks.close({ id }))).toBe('confirmStop')

  const closed = await thorp.api.tasks.close({ id, stopRuns: true })
  expect(closed).toMatchObject({ state: 'done', worktree: null })
  expect(s.repo.git('show', `${closed.change.branch}:a.txt`)).toContain('half')

  const { run } = await s.ask([write('b.txt'), reply('Done.')], { thread: mentioned.message.id })
  expect(await taskOf(run)).toMatchObject({ id, state: 'review', change: { stat: { files: 2 } } })
})

test('closing a task takes its rejected push off the desk', async () => {
  const s = await hosted()
  thorp.host.failsAt('publishing', 'pushRefused', { remote: 'origin' })
  const { run } = await s.ask([write('a.txt'), reply('Done.')])
  await deskHolds('pushRefused')
  expect(await thorp.api.tasks.close({ id: run.taskId })).toMatchObject({ state: 'done' })
  expect(await thorp.api.desk.list()).toEqual([])
})
