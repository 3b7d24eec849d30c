import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()

/** A task whose agent has replied. */
async function rested(options = {}, provider = 'claude') {
  const here = await scene(thorp, provider, options)
  const { run, message } = await here.ask([...(options.repo ? [write('agent.txt')] : []), reply('Done')])
  const { taskId: id } = run
  return { ...here, id, run, thread: message.id, now: () => thorp.api.tasks.get({ id }) }
}

test('mentions wait while a person drives, through a restart, and go on in order when they hand back', async () => {
  const { id, thread, now, ...here } = await rested()
  const session = await thorp.cli('take', id, '--detach')
  expect(await thorp.cli('take', id, '--detach')).toMatchObject({ id: session.id })
  const waiting = [await here.mention([reply('One')], { thread }), await here.mention([reply('Two')], { thread })]
  expect((await here.ask([reply('Another task')])).run.state).toBe('done')
  await thorp.restart()
  expect(await now()).toMatchObject({ state: 'working', driver: { step: 'driving', terminal: session.id } })
  for (const { now } of waiting) expect((await now()).state).toBe('queued')

  expect(await thorp.cli('hand-back', id)).toMatchObject({ id, driver: null })
  expect((await thorp.api.sessions.get(session)).state.activity).toBe('exited')
  for (const { ended } of waiting) expect(await ended()).toMatchObject({ state: 'done', taskId: id })
  expect(await thorp.cli('hand-back', id)).toMatchObject({ id, state: 'done' })
})

test('taking over stops the run under way before the terminal opens', async () => {
  const here = await scene(thorp)
  const working = await here.begin()
  const held = thorp.host.holds('taking')
  const taking = thorp.api.tasks.take({ id: (await working.now()).taskId })
  await held.reached
  expect(await working.now()).toMatchObject({ state: 'stopped', problem: { code: 'takenOver' } })
  held.open()
  expect((await taking).session.kind).toBe('terminal')
})

test('a task comes back by itself when its last terminal ends, but not while an editor may be open', async () => {
  const { id, now } = await rested()
  const ends = ({ session }) => thorp.host.shows(session.id, { activity: 'exited' })
  const [terminal, shell] = [await thorp.api.tasks.take({ id }), await thorp.api.tasks.take({ id, with: 'shell' })]
  expect(shell.session.hidden).toBe(true)
  await ends(terminal)
  // Taking waits for whatever the end of a session has set off.
  expect((await thorp.api.tasks.take({ id, with: 'shell' })).task.driver.id).toBe(terminal.task.driver.id)
  await ends(shell)
  await expect.poll(now).toMatchObject({ driver: null })

  const { task } = await thorp.api.tasks.take({ id, with: 'editor' })
  await ends(await thorp.api.tasks.take({ id }))
  expect((await thorp.api.tasks.take({ id, with: 'editor' })).task.driver.id).toBe(task.driver.id)
})

test('a take-over that fails, or that a restart cuts off, leaves no task stuck', async () => {
  const { id, now } = await rested()
  thorp.host.failsAt('taking', 'gitMissing')
  expect(await outcomeOf(thorp.api.tasks.take({ id }))).toBe('gitMissing')
  expect((await now()).driver).toBe(null)

  for (const [moment, call] of [
    ['taking', () => thorp.api.tasks.take({ id })],
    ['handingBack', () => thorp.api.tasks.take({ id, with: 'editor' }).then(() => thorp.api.tasks.handBack({ id }))],
  ]) {
    const held = thorp.host.holds(moment)
    call().catch(() => {})
    await held.reached
    await thorp.restart()
    await expect.poll(now).toMatchObject({ driver: null })
  }
})

test('only somebody whose agent worked on a task takes it, and a manager can free it', async () => {
  const { id, channel, thread, now } = await rested()
  const [ada, bob] = [await thorp.addMachine('ada'), await thorp.addPerson('bob')]
  for (const person of ['ada', 'bob']) await thorp.api.channels.addMember({ channel, person })
  expect(await outcomeOf(ada.api.tasks.take({ id }))).toBe('taskNotYours')
  const { handle } = await ada.api.agents.add({ channel, provider: 'codex' })
  const { runs } = await ada.api.messages.post({ channel, thread, text: `@${handle} look` })
  await ada.api.runs.wait(runs[0])

  expect((await ada.api.tasks.take({ id })).task.driver).toMatchObject({ personId: ada.id, hostId: ada.hostId })
  expect(await outcomeOf(thorp.api.tasks.take({ id }))).toBe('taskTaken')
  expect(await outcomeOf(bob.api.tasks.handBack({ id }))).toBe('forbidden')
  expect((await thorp.api.tasks.handBack({ id })).driver).toBe(null)

  await ada.api.tasks.take({ id })
  await thorp.api.hosts.revoke({ host: ada.hostId })
  await expect.poll(now).toMatchObject({ driver: null })
})

test('an ACP agent says that it has no terminal, and its folder still opens in a shell', async () => {
  const { id, now } = await rested({ permissions: 'ask', command: 'agent' }, 'acp')
  expect(await outcomeOf(thorp.api.tasks.take({ id }))).toBe('takeoverUnfit')
  expect((await now()).driver).toBe(null)
  expect((await thorp.api.tasks.take({ id, with: 'shell' })).task.driver.step).toBe('driving')
})

test.for(['fresh', 'resident'])('an agent whose memory is %s remembers a take-over once', async (memory) => {
  const { id, thread, ...here } = await rested({ memory })
  await thorp.api.tasks.take({ id })
  await thorp.api.tasks.handBack({ id })
  const resumed = []
  const { prepare } = thorp.host.commands
  thorp.host.commands.prepare = (order) => resumed.push(order.spec.resume) && prepare(order)
  for (const text of ['One', 'Two']) await here.ask([reply(text)], { thread })
  expect(resumed).toEqual([expect.any(String), undefined])
})

test('edits by hand are saved with the task at hand-back and at Publish, and only Publish pushes them', async () => {
  const repo = thorp.makeRepo()
  const { id, history } = await rested({ repo })
  const filesAt = (commit) => repo.git('diff', '--name-only', `main...${commit}`).split('\n')
  const { folder } = await thorp.cli('take', id, '--editor')
  writeFiles(folder, { 'by-hand.txt': 'mine\n' })
  expect(await outcomeOf(thorp.api.tasks.publish({ id }))).toBe('taskTaken')
  const run = (await thorp.api.runs.list({})).find(({ taskId }) => taskId === id)
  expect(await outcomeOf(thorp.api.runs.publish(run))).toBe('taskTaken')
  const { change, state } = await thorp.api.tasks.handBack({ id })
  expect(state).toBe('review')
  expect([filesAt(change.saved), filesAt(change.pushed)]).toEqual([['agent.txt', 'by-hand.txt'], ['agent.txt']])
  expect((await history()).at(-1).problem.code).toBe('handedBack')

  writeFiles(folder, { 'later.txt': 'mine too\n' })
  await thorp.api.tasks.publish({ id })
  expect(filesAt(`origin/${change.branch}`)).toEqual(['agent.txt', 'by-hand.txt', 'later.txt'])
})

test("a person's git in the folder runs nothing that an agent has configured there", async () => {
  const repo = thorp.makeRepo({ files: { '.hooks/pre-commit': '' } })
  repo.git('config', 'core.hooksPath', '.hooks')
  const { id, now } = await rested({ repo })
  const { worktree } = await now()
  const gitIn = (folder, ...args) =>
    execaSync('git', args, { cwd: join(worktree, folder), env: thorp.env, extendEnv: false, reject: false })
  const mark = join(thorp.dir, 'ran')
  const script = `echo "$0" >> ${mark}; cat`
  writeFiles(worktree, {
    '.hooks/pre-commit': `#!/bin/sh\n${script}`,
    'inner/.gitattributes': '* filter=x',
    'apart/a': '',
  })
  chmodSync(join(worktree, '.hooks/pre-commit'), 0o755)
  gitIn('inner', 'init')
  gitIn('apart', 'init', '--separate-git-dir', join(thorp.dir, 'apart.git'))
  for (const folder of ['.', 'inner', 'apart']) {
    gitIn(folder, 'config', 'core.fsmonitor', `${script} #`)
    gitIn(folder, 'config', 'filter.x.clean', script)
  }

  await thorp.api.tasks.take({ id, with: 'editor' })
  for (const folder of ['.', 'inner', 'apart'])
    for (const args of [['status'], ['add', '.'], ['commit', '--allow-empty', '-m', 'By hand']]) gitIn(folder, ...args)
  expect(existsSync(mark) && readFileSync(mark, 'utf8')).toBe(false)
  expect(gitIn('inner', 'ls-files').stdout).toBe('.gitattributes')
})

test('a driver who is taken out of the channel hands the task back', async () => {
  const { id, channel, thread, now } = await rested()
  const eve = await thorp.addMachine('eve')
  await thorp.api.channels.addMember({ channel, person: 'eve' })
  const { handle } = await eve.api.agents.add({ channel, provider: 'codex' })
  await eve.api.runs.wait((await eve.api.messages.post({ channel, thread, text: `@${handle} look` })).runs[0])
  await eve.api.tasks.take({ id, with: 'editor' })
  await thorp.api.channels.removeMember({ channel, person: 'eve' })
  await expect.poll(now).toMatchObject({ driver: null })
})

test('cleaning leaves a folder that is open in an editor, or whose app runs', async () => {
  const { id, now } = await rested({ repo: thorp.makeRepo(), channel: { devCommand: 'serve' } })
  const { worktree: path } = await now()
  const worktrees = [{ path, runId: null, kept: null, bytes: 1 }]
  thorp.host.commands.listStorage = async () => ({ worktrees, branches: [] })
  const kept = async () => (await thorp.api.storage.list()).worktrees[0].kept?.code
  await thorp.api.tasks.take({ id, with: 'editor' })
  expect(await kept()).toBe('keptInUse')
  await thorp.api.tasks.handBack({ id })
  expect(await kept()).toBeUndefined()
  await thorp.api.tasks.runApp({ id })
  expect(await kept()).toBe('keptInUse')
})

test('the terminal has the model that was chosen for the task', async () => {
  const here = await scene(thorp)
  const { run } = await here.ask([reply('Done')], { model: 'large' })
  const { takeOver } = thorp.host.commands
  const models = []
  thorp.host.commands.takeOver = (order) => models.push(order.session.spec.model) && takeOver(order)
  await thorp.api.tasks.take({ id: run.taskId })
  expect(models).toEqual(['large'])
})
