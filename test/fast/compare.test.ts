import { existsSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { foldComparisons } from '../../src/protocol/comparison.ts'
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

/** A channel with two agents, and a forge. */
async function pair(settings = {}) {
  forge.signIn(thorp.home)
  const repo = thorp.makeRepo({ remote: await forge.createRepo(`repo-${++count}`) })
  const here = await scene(thorp, 'claude', { repo, ...settings })
  const { channel } = here
  const { handle: other } = await thorp.api.agents.add({ channel, provider: 'codex', permissions: 'edit' })
  /** Each agent plays its own steps. */
  async function askBoth(first, second, { api = thorp.api, ...how } = {}) {
    const steps = first.map((step, index) => (request) => {
      const own = request.provider === 'claude' ? step : second[index]
      return own.call ? own(request) : own
    })
    const text = `@${here.handle} @${other} do it ${thorp.models.script(steps)}`
    return api.messages.post({ channel, text, compare: true, ...how })
  }
  async function compare(first = works('one'), second = works('two'), how = {}) {
    const { message, runs } = await askBoth(first, second, how)
    const [a, b] = await Promise.all(runs.map(thorp.api.runs.wait))
    return { message, a, b }
  }
  const pushed = async () =>
    (await repo.git('ls-remote', '--heads', 'origin')).split('\n').filter((line) => line && !line.endsWith('/main'))
      .length
  return { ...here, other, askBoth, compare, pushed }
}

const works = (content) => [write('a.txt', `${content}\n`), reply(`Wrote ${content}.`)]
const taskOf = ({ taskId }) => thorp.api.tasks.get({ id: taskId })
const choose = ({ taskId }, how = {}, api = thorp.api) => api.comparisons.choose({ id: taskId, ...how })

test('unless a comparison is asked for, each agent opens a pull request', async () => {
  const { a, b } = await (await pair()).compare(undefined, undefined, { compare: undefined })
  expect([a.publication.state, b.publication.state]).toEqual(['opened', 'opened'])
  expect(await outcomeOf(choose(a))).toBe('noSuchComparison')
})

test('only the chosen work is published, and the other stays on its branch and can take its place', async () => {
  const here = await pair()
  const { message, a, b } = await here.compare()
  await thorp.restart()
  expect(await here.pushed()).toBe(0)
  expect(await thorp.cli('tasks')).toMatchObject([{ conflictsWith: [] }, { conflictsWith: [] }])
  expect(foldComparisons(await thorp.api.tasks.list({}))).toMatchObject([{ state: 'review' }])
  expect((await thorp.cli('compare', message.id)).entries).toMatchObject([
    { handle: here.handle, replies: [{ text: 'Wrote one.' }] },
    { handle: here.other, replies: [{ text: 'Wrote two.' }] },
  ])

  const { stdout } = await thorp.run(['choose', b.taskId])
  expect(stdout).toContain(`stays on the local branch ${a.branch}`)
  expect(await taskOf(b)).toMatchObject({ state: 'review', change: { pullRequest: { number: 1 } } })
  expect(await taskOf(a)).toMatchObject({ state: 'done', worktree: null })
  expect(await here.repo.git('show', `${a.branch}:a.txt`)).toContain('one')
  expect([await here.pushed(), existsSync(a.worktree)]).toEqual([1, false])
  expect((await thorp.api.tasks.diff({ id: a.taskId })).patch).toContain('+one')

  expect(await outcomeOf(choose(a))).toBe('alreadyChosen')
  await choose(a, { instead: true })
  expect(await taskOf(a)).toMatchObject({ state: 'review', change: { pullRequest: { number: 2 } } })
  expect(await taskOf(b)).toMatchObject({ state: 'done', pull: { state: 'closed' } })
  expect(await outcomeOf(choose(b, { instead: true }))).toBe('chosenPullClosed')
})

test('nothing else pushes work that is not chosen, before the choice or after it', async () => {
  const here = await pair()
  const { a, b } = await here.compare()
  async function tryToPush() {
    expect(await outcomeOf(thorp.api.tasks.publish({ id: a.taskId }))).toBe('notChosen')
    expect(await outcomeOf(thorp.api.runs.publish(a))).toBe('notChosen')
    const { run } = await here.ask(works(`more ${++count}`), { thread: a.replyId })
    expect(run).toMatchObject({ taskId: a.taskId, state: 'done', publication: { state: 'local' } })
  }
  await tryToPush()
  expect(await here.pushed()).toBe(0)
  await choose(b)
  await tryToPush()
  expect(await here.pushed()).toBe(1)
})

test("in the request's thread each agent goes on with its own task, and after the choice with the chosen one", async () => {
  const here = await pair()
  const { message, a, b } = await here.compare([reply('Which file?')], works('two').slice(0, 1))
  expect((await here.ask(works('one'), { thread: message.id })).run.taskId).toBe(a.taskId)
  await choose(b)
  const { run } = await here.ask(works('three'), { thread: message.id })
  expect(run).toMatchObject({ taskId: b.taskId, publication: { state: 'opened' } })
})

test("a resident's other work stays out of a comparison", async () => {
  const here = await pair({ memory: 'resident' })
  const before = await here.ask([write('before.txt'), reply('Done.')])
  const { a } = await here.compare()
  const { run } = await here.ask([write('after.txt'), reply('Done.')])
  expect(new Set([before.run, a, run].map(({ taskId }) => taskId)).size).toBe(3)
  expect(run.publication.state).toBe('opened')
  for (const [{ taskId }, file] of [
    [a, 'a.txt'],
    [run, 'after.txt'],
  ])
    expect((await thorp.api.tasks.diff({ id: taskId })).patch.match(/^diff .*/gm)).toEqual([
      expect.stringContaining(file),
    ])
})

test('an agent at work cannot be chosen, and choosing another stops it with its work saved', async () => {
  const here = await pair()
  const held = gate()
  const [a, b] = (await here.askBoth(works('one'), [write('b.txt'), held.step])).runs
  await Promise.all([thorp.api.runs.wait(a), held.reached])
  expect(foldComparisons(await thorp.api.tasks.list({}))).toMatchObject([{ state: 'working' }])
  expect([await outcomeOf(choose(b)), await outcomeOf(choose(a))]).toEqual(['chosenAtWork', 'confirmStop'])
  await choose(a, { stopRuns: true })
  expect(await taskOf(b)).toMatchObject({ state: 'done', change: { pushed: null, stat: { files: 1 } } })
})

test('of two choices at once one wins', async () => {
  const here = await pair()
  const { a, b } = await here.compare()
  expect((await Promise.all([a, b].map((run) => outcomeOf(choose(run))))).sort()).toEqual(['alreadyChosen', 'ok'])
  expect(await here.pushed()).toBe(1)
})

test('a failed check reaches the desk only once its task is chosen', async () => {
  const here = await pair({ permissions: 'run', channel: { checkCommand: 'false', checkTries: 0 } })
  const { a } = await here.compare()
  expect([(await taskOf(a)).check.state, await thorp.api.desk.list()]).toEqual(['failed', []])
  await choose(a)
  await expect.poll(thorp.api.desk.list).toMatchObject([{ problem: { code: 'stuckOnOwnCheck' } }])
})

test("whoever asked chooses, but publishes none of another's unfinished work", async () => {
  const here = await pair()
  const [asker, bystander] = [await thorp.addPerson('Mika'), await thorp.addPerson('Noor')]
  for (const { id } of [asker, bystander]) await thorp.api.channels.addMember({ channel: here.channel, person: id })
  const { runs } = await here.askBoth([write('a.txt'), { status: 500 }], works('two'), asker)
  await expect.poll(thorp.api.desk.list).toHaveLength(2)
  for (const { id } of await thorp.api.desk.list()) await thorp.api.desk.answer({ id, answer: { type: 'approve' } })
  const [a, b] = await Promise.all(runs.map(thorp.api.runs.wait))
  expect(await outcomeOf(choose(b, {}, bystander.api))).toBe('forbidden')
  await choose(a, {}, asker.api)
  expect(await here.pushed()).toBe(0)
  await choose(b, { instead: true }, asker.api)
  expect(await here.pushed()).toBe(1)
  // That pull request is its owner's to close.
  expect(await outcomeOf(choose(a, { instead: true }, asker.api))).toBe('forbidden')
})

test('a request that cannot be a comparison is refused, and is not posted', async () => {
  const here = await scene(thorp)
  const { channel } = here
  const { handle } = await thorp.api.agents.add({ channel, provider: 'codex' })
  const root = await here.say('Hello')
  const post = async (text, ...flags) => (await thorp.run(['post', channel, text, '--compare', ...flags])).stderr
  expect(await post(`@${handle} @nobody go`)).toContain('at least two agents')
  for (const flags of [
    ['--thread', root.id],
    ['--from', 'feature'],
  ])
    expect(await post(`@${handle} @${here.handle} go`, ...flags)).toContain('a new task')
  expect(await here.history()).toHaveLength(1)
})
