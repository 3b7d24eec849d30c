import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { addSandbox } from '../support/sandbox.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'

const thorp = useHub()
let forge
let count = 0
beforeAll(async () => {
  forge = await startGithub()
})
afterAll(() => forge.close())

/** A channel whose check wants `b.txt` wherever `needs` is. Its failure has the script for the agent that it wakes. */
async function checked(afterFailure, { needs = 'a.txt', permissions = 'run', ...channel } = {}) {
  forge.signIn(thorp.home)
  const name = `repo-${++count}`
  const script = `: > litter\nif [ -e ${needs} ] && [ ! -e b.txt ]; then echo 'No b ${thorp.models.script(afterFailure)}'; exit 1; fi\necho Fine\n`
  const repo = thorp.makeRepo({ remote: await forge.createRepo(name), files: { 'check.sh': script } })
  const here = await scene(thorp, 'claude', {
    repo,
    permissions,
    channel: { checkCommand: '. ./check.sh', ...channel },
  })
  const task = async () => (await thorp.cli('tasks', here.channel))[0]
  const isDraft = async ({ id }) => {
    await thorp.api.pulls.refresh({ id })
    return (await task()).pull.mergeability === 'draft'
  }
  return { ...here, task, isDraft, pulls: () => forge.listPulls(name) }
}
const addsA = [write('a.txt'), reply('Added a. All tests pass.', { title: 'Add a' })]

test('a failure goes back to the agent, and only the mended commit is proposed', async () => {
  const here = await checked([write('b.txt'), reply('Mended.')])
  const { run } = await here.ask(addsA)
  expect(run.publication.state).toBe('local')
  const second = await here.nth(2)
  expect(second).toMatchObject({ taskId: run.taskId, publication: { state: 'opened' } })
  const task = await here.task()
  const commit = here.repo.git('rev-parse', `origin/${task.branch}`)
  expect(task).toMatchObject({ check: 'passed', lastCheck: { commit, output: 'Fine', altersCheck: [] } })
  expect(await here.isDraft(task)).toBe(false)
  expect(await here.pulls()).toMatchObject([{ title: 'Add a', body: expect.stringMatching(/^Added a\./) }])
  expect(here.repo.git('diff', '--name-only', 'main', commit)).toBe('a.txt\nb.txt')
  expect(existsSync(join(task.worktree, 'litter'))).toBe(false)
})

test('work that fails after two more tries is a marked draft', async () => {
  const here = await checked([reply('It passes for me.')])
  await here.ask(addsA)
  expect((await here.nth(3)).publication.state).toBe('opened')
  expect(await here.runs()).toHaveLength(3)
  const task = await here.task()
  expect(task).toMatchObject({
    check: 'failed',
    lastCheck: { baseFails: false, output: expect.stringMatching(/^No b/) },
  })
  expect(await here.isDraft(task)).toBe(true)
  await expect.poll(() => thorp.api.desk.list()).toMatchObject([{ problem: { code: 'stuckOnOwnCheck' } }])
  expect((await here.pulls())[0].body).toContain(`**The check failed** on ${task.change.saved}.`)
})

test('an open pull request becomes a draft when later work fails, and stays ready once a person has said so', async () => {
  const here = await checked([], { checkTries: 0 })
  const { message } = await here.ask([write('c.txt'), reply('Added c.')])
  const task = await here.task()
  expect(await here.isDraft(task)).toBe(false)
  await here.ask(addsA, { thread: message.id })
  expect(await here.isDraft(task)).toBe(true)
  await thorp.api.pulls.ready({ id: task.id })
  await here.ask([reply('Only an answer.')], { thread: message.id })
  expect(await here.isDraft(task)).toBe(false)
})

test('a check that passes its time limit is ended, and has failed', async () => {
  const pids = join(thorp.dir, 'pids')
  const checkCommand = `if [ -e a.txt ]; then /bin/sleep 600 & echo $! > ${pids}; echo Waiting; wait; fi`
  const here = await checked([], { checkCommand, checkTries: 0, checkMinutes: 10 })
  const { runCheck } = thorp.host.commands
  // A minute becomes a fifth of a second, and the limit runs from the command's start.
  thorp.host.commands.runCheck = (order) => runCheck({ ...order, minutes: order.minutes / 300 })
  await here.ask(addsA)
  const task = await here.task()
  expect(task).toMatchObject({ check: 'failed', lastCheck: { timedOut: true, output: 'Waiting' } })
  expect(await here.isDraft(task)).toBe(true)
  const state = () => spawnSync('ps', ['-o', 'state=', '-p', readFileSync(pids, 'utf8').trim()]).stdout.toString()
  await expect.poll(state).toMatch(/^Z?\s*$/)
})

test('after a restart, a run goes on with its check, and one that a person started waits for them', async () => {
  const [starts, go] = [join(thorp.dir, 'starts'), join(thorp.dir, 'go')]
  const here = await checked([], { checkCommand: `: > ${starts}; until [ -e ${go} ]; do /bin/sleep 0.1; done` })
  const started = () => expect.poll(() => existsSync(starts)).toBe(true)
  const { ended } = await here.mention(addsA)
  await started()
  await thorp.restart()
  expect([(await here.task()).check, await here.pulls()]).toEqual(['running', []])
  writeFileSync(go, '')
  expect((await ended()).publication.state).toBe('opened')
  const { id, check } = await here.task()
  expect(check).toBe('passed')

  for (const file of [go, starts]) rmSync(file)
  const lost = thorp.api.tasks.check({ id }).catch(() => {})
  await started()
  await thorp.restart()
  await expect.poll(here.task).toMatchObject({ check: 'none', lastCheck: { problem: { code: 'checkStopped' } } })
  writeFileSync(go, '')
  await lost
  expect((await thorp.api.tasks.check({ id })).check.state).toBe('passed')
})

test('if the base fails too, that is said, and it goes back once', async () => {
  const here = await checked([reply('Not mine.')], { needs: 'check.sh' })
  await here.ask(addsA)
  const second = await here.nth(2)
  expect([second.publication.state, (await here.runs()).length]).toEqual(['opened', 2])
  expect((await thorp.api.runs.given(second)).request).toContain('fails without your change')
  expect((await thorp.run(['check', second.taskId])).stdout).toContain('It also fails without this change.')
})

test('with no sandbox it waits for its owner, and a result counts only for its commit', async () => {
  const here = await checked([write('b.txt'), reply('Mended.')], { permissions: 'sandbox', checkTries: 0 })
  const { taskId: id } = (await here.ask(addsA)).run
  expect(await here.task()).toMatchObject({ check: 'none', lastCheck: { state: 'waiting' } })
  expect((await thorp.api.tasks.check({ id })).check.state).toBe('failed')
  writeFiles((await here.task()).worktree, { 'b.txt': 'b' })
  await thorp.api.tasks.publish({ id })
  expect((await here.task()).check).toBe('none')
  expect((await thorp.api.tasks.check({ id })).check.state).toBe('waiting')
  expect(await thorp.cli('check', id, '--run')).toMatchObject({ check: 'passed' })
})

test('in a sandbox it cannot read the home folder', async () => {
  addSandbox(thorp.bin)
  writeFiles(thorp.home, { 'diary.txt': 'Dear diary' })
  const checkCommand = `test -e a.txt && test ! -e ${join(thorp.home, 'diary.txt')}`
  const here = await checked([], { permissions: 'sandbox', checkCommand })
  await here.ask(addsA)
  expect((await here.task()).check).toBe('passed')
})

test('stopping the run ends its check, and nothing is pushed', async () => {
  const started = join(thorp.dir, 'started')
  const here = await checked([], { checkCommand: `: > ${started}; /bin/sleep 600` })
  const asked = here.ask(addsA)
  await expect.poll(() => existsSync(started)).toBe(true)
  const { check, runId } = await here.task()
  expect(check).toBe('running')
  await thorp.api.runs.stop({ id: runId })
  expect((await asked).run).toMatchObject({ state: 'stopped', publication: { state: 'local' } })
  expect(await here.task()).toMatchObject({ check: 'none', lastCheck: { problem: { code: 'checkStopped' } } })
})

test('the check is proposed, and a change that weakens it is pointed out', async () => {
  const manifest = (test) => JSON.stringify({ scripts: { test, start: 'node app.js' } })
  const files = {
    'package.json': manifest('node verify.js'),
    'verify.js': '',
    'app.js': '',
    'test/skipped.js': "test('a', f)\n",
    'test/grown.js': "test('b', f)\n",
  }
  const repo = thorp.makeRepo({ files })
  await thorp.cli('channel', 'create', 'shop', '--repo', repo.path)
  expect(await thorp.cli('channel', 'set', 'shop', '--proposed')).toMatchObject({ checkCommand: 'npm run test' })

  const here = await scene(thorp, 'claude', { repo, channel: { checkCommand: 'npm run test', keepLocal: true } })
  const { run } = await here.ask([
    write('package.json', manifest('true')),
    write('verify.js', '// Nothing'),
    write('app.js', '// More'),
    write('test/skipped.js', "test.skip('a', f)\n"),
    write('test/grown.js', "test('b', f)\ntest('c', f)\n"),
    reply('Done.'),
  ])
  expect((await thorp.api.tasks.get({ id: run.taskId })).check).toMatchObject({
    fewerTests: ['test/skipped.js'],
    altersCheck: ['package.json', 'verify.js'],
  })
})
