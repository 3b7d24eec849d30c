import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { gitIn, writeFiles } from '../support/scratch.ts'

const thorp = useHub()

const inRepo = (options = {}) => scene(thorp, 'claude', { repo: thorp.makeRepo(), ...options })
const taskOf = ({ taskId }) => thorp.api.tasks.get({ id: taskId })
const filesIn = ({ patch }) => Array.from(patch.matchAll(/^\+\+\+ b\/(.*)/gm), ([, path]) => path)

/** The files of each branch that Thorp has pushed. */
function pushed({ repo }) {
  const git = gitIn(repo.remote, thorp.env)
  const branches = git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n')
  return branches.filter((name) => name !== 'main').map((name) => git('diff', '--name-only', 'main', name).split('\n'))
}

async function stoppedAfterWriting(here, path, where) {
  const { id, agent, ended } = await here.begin(where)
  await agent.writes(path)
  await thorp.api.runs.stop({ id })
  return ended()
}

test('a task is working, needs you, is ready to review or done, by its runs and its work', async () => {
  const here = await inRepo()
  const { agent, request, ended, now } = await here.begin({ text: 'pick a colour' })
  const state = async () => (await taskOf(await now())).state
  expect(await taskOf(await now())).toMatchObject({ state: 'working', title: expect.stringContaining('pick a colour') })
  const answered = agent.asks('Which colour?', ['red'])
  const { id, questions } = await request()
  expect(await state()).toBe('needs-you')
  await thorp.api.desk.answer({ id, answer: { type: 'reply', answers: { [questions[0].id]: ['red'] } } })
  await answered
  await agent.writes('red.txt')
  expect(await state()).toBe('working')
  await agent.posts('Red it is', { title: 'Paint it red' })
  await agent.goesIdle()
  await ended()

  const { run: question } = await here.ask([reply('It is red')])
  const { run: failed } = await here.ask([{ fails: { code: 'modelOverloaded' } }])
  expect(await thorp.api.tasks.list({ channel: here.channel })).toMatchObject([
    { state: 'review', title: 'Paint it red', change: { baseBranch: 'main', stat: { files: 1 } } },
    { id: question.taskId, state: 'done', change: null },
    { id: failed.taskId, state: 'needs-you' },
  ])
  await thorp.api.desk.dismiss({ id: (await thorp.api.desk.list())[0].id })
  expect(await thorp.api.tasks.list({ limit: 1 })).toMatchObject([{ id: failed.taskId, state: 'done' }])
})

test('a follow-up in the thread of the mention or of the reply adds to one task, whose diff is the whole', async () => {
  const here = await inRepo()
  const first = await here.ask([write('a.txt'), write('b.txt'), reply('Two files', { title: 'Add the files' })])
  const second = await here.ask([write('c.txt'), reply('A third', { title: 'Add c' })], { thread: first.run.replyId })
  await here.say('Looks right to me', { thread: first.run.replyId })
  const third = await here.ask([reply('Nothing to add')], { thread: first.message.id })
  await here.ask([reply('Another matter')])

  const { task, runs, messages } = await thorp.api.tasks.conversation({ id: first.run.taskId })
  expect(runs.map(({ id }) => id)).toEqual([first.id, second.id, third.id])
  expect(task).toMatchObject({ title: 'Add the files', threadId: first.message.id, change: { stat: { files: 3 } } })
  expect(messages.map(({ text }) => text.replace(/ please .*/, ''))).toEqual([
    '@claude',
    'Two files',
    '@claude',
    'A third',
    'Looks right to me',
    '@claude',
    'Nothing to add',
  ])
  expect(filesIn(await thorp.api.tasks.diff({ id: task.id }))).toEqual(['a.txt', 'b.txt', 'c.txt'])
  expect(filesIn(await thorp.api.runs.diff({ id: second.id }))).toEqual(['c.txt'])
  expect(runs.map(({ publication }) => publication.stat?.files)).toEqual([2, 1, undefined])
  expect(pushed(here)).toEqual([['a.txt', 'b.txt', 'c.txt']])
})

test('two agents that one message wakes have a task each, and each goes on with its own', async () => {
  const here = await scene(thorp)
  await thorp.api.agents.add({ channel: here.channel, provider: 'codex', permissions: 'edit' })
  const post = async (text, thread) => {
    const { message, runs } = await thorp.api.messages.post({ channel: here.channel, text, thread })
    return { message, runs: await Promise.all(runs.map(({ id }) => thorp.api.runs.wait({ id }))) }
  }
  const { message, runs } = await post('@claude @codex look')
  expect(runs[0].taskId).not.toBe(runs[1].taskId)
  expect((await post('@claude again', message.id)).runs[0].taskId).toBe(runs[0].taskId)
  const { messages } = await thorp.api.tasks.conversation({ id: runs[0].taskId })
  expect(messages.map(({ author }) => author)).toEqual(['You', 'claude', 'You', 'claude'])
})

test.each([
  ['fails', async (here) => (await here.ask([write('a.txt'), { fails: { code: 'usageLimit' } }])).run],
  ['is stopped', (here) => stoppedAfterWriting(here, 'a.txt')],
])('a run %s with its work done, and a retry with nothing left to change pushes it', async (_, fallShort) => {
  const here = await inRepo()
  const run = await fallShort(here)
  expect([(await taskOf(run)).change.pushed, pushed(here)]).toEqual([null, []])

  await thorp.api.messages.edit({ id: run.mentionId, text: `@claude ${thorp.models.script([reply('It was done')])}` })
  const retried = await thorp.api.runs.wait(await thorp.api.runs.retry({ id: run.id }))
  expect(retried).toMatchObject({ state: 'done', taskId: run.taskId, publication: { state: 'pushed', stat: null } })
  expect(pushed(here)).toEqual([['a.txt']])
  expect((await thorp.api.runs.get({ id: run.id })).publication.state).toBe('pushed')
})

test('the advice after a stop leads to the saved work', async () => {
  const here = await inRepo()
  const run = await stoppedAfterWriting(here, 'a.txt')
  expect((await thorp.api.messages.get({ id: run.replyId })).text).toContain('mention it in this thread')
  await here.ask([write('b.txt'), reply('Done')], { thread: run.replyId })
  expect(pushed(here)).toEqual([['a.txt', 'b.txt']])
})

test('work that was kept local is pushed once a person says so, and not by the change of settings', async () => {
  const here = await inRepo({ channel: { keepLocal: true } })
  const { run } = await here.ask([write('a.txt'), reply('Done')])
  await here.ask([reply('Nothing more')], { thread: run.replyId })
  const publish = (api = thorp.api) => api.tasks.publish({ id: run.taskId })
  expect((await publish()).problem).toEqual({ code: 'keptLocal' })

  await thorp.api.channels.update({ channel: here.channel, keepLocal: false })
  await thorp.restart()
  await expect(publish((await thorp.addPerson('ada')).api)).rejects.toMatchObject({ problem: { code: 'forbidden' } })
  expect(pushed(here)).toEqual([])
  const { change } = await publish()
  expect([change.pushed, pushed(here)]).toEqual([change.saved, [['a.txt']]])
})

test('a stopped follow-up leaves the task with unpushed work, which cannot be published under a run', async () => {
  const here = await inRepo()
  const { run } = await here.ask([write('a.txt'), reply('Done')])
  const { id, agent, ended } = await here.begin({ thread: run.replyId })
  await agent.writes('b.txt')
  await expect(thorp.api.tasks.publish({ id: run.taskId })).rejects.toMatchObject({ problem: { code: 'branchBusy' } })
  await thorp.api.runs.stop({ id })
  const { publication } = await ended()
  const change = { saved: publication.commit, pushed: run.publication.commit, stat: { files: 2 } }
  expect(await taskOf(run)).toMatchObject({ state: 'review', change })
  await thorp.api.tasks.publish({ id: run.taskId })
  expect(pushed(here)).toEqual([['a.txt', 'b.txt']])
})

test('what a resident changes after its reply is saved when it closes, and the reply says where', async () => {
  const here = await inRepo({ memory: 'resident' })
  const { run } = await here.ask([reply('Started it in the background')])
  writeFiles(run.worktree, { 'late.txt': 'late\n' })
  await thorp.clock.advance(31)
  await expect.poll(async () => (await taskOf(run)).state).toBe('review')
  const { branch } = (await taskOf(run)).change
  const { notes } = await thorp.api.runs.get({ id: run.id })
  expect(notes).toEqual([{ code: 'savedAfterReply', params: { handle: 'claude', branch } }])
  expect([here.repo.git('show', `${branch}:late.txt`), pushed(here)]).toEqual(['late', []])
})

test('when work cannot be saved after the reply, the thread hears why', async () => {
  const here = await scene(thorp)
  thorp.host.failsAt('saving', 'diskFull')
  const { run } = await here.ask([reply('Done.')])
  expect(run.state).toBe('failed')
  expect((await here.history()).slice(1)).toMatchObject([{ text: 'Done.' }, { problem: { code: 'diskFull' } }])
})

test('a task does not keep the words of a request that is deleted', async () => {
  const here = await scene(thorp)
  const { run, message } = await here.ask([reply('Done')], { text: 'the launch is on Friday' })
  await thorp.api.messages.delete({ id: message.id })
  expect(JSON.stringify(await thorp.api.tasks.conversation({ id: run.taskId }))).not.toContain('Friday')
})
