import { expect, onTestFinished, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'

const thorp = useHub()

/** An agent at work, and a way to reply to it. */
async function atWork(options = {}) {
  const here = await scene(thorp, 'claude', options)
  const first = await here.begin()
  const steer = (steps = [], text = 'no') => here.mention(steps, { text, thread: first.message.id, queue: false })
  return { here, first, agent: first.agent, steer }
}

const untilSent = (agent, count = 1) => expect.poll(() => agent.unread).toHaveLength(count)

test('replies go into the running turn, once across a restart, and one reply answers them all', async () => {
  const { here, first, agent, steer } = await atWork()
  writeFiles(thorp.dir, { 'shot.png': 'a' })
  const one = await steer([], 'leave the adapter alone')
  await thorp.cli('post', here.channel, `@${here.handle} see`, '--thread', first.message.id, '--attach', 'shot.png')
  await untilSent(agent, 2)
  expect(await one.now()).toMatchObject({ state: 'running', steering: { runId: first.id, receipt: 'sent' } })
  await thorp.restart()
  expect(await agent.posts('Too early')).toContain('Not posted')

  const text = await agent.reads()
  expect([text.split('leave the adapter alone').length, text]).toEqual([2, expect.stringContaining('["shot.png"]')])
  expect((await one.now()).steering.receipt).toBe('read')
  await agent.posts('All done')
  await agent.goesIdle()
  const { replyId } = await first.ended()
  expect(await here.runs()).toMatchObject(Array(3).fill({ state: 'done', replyId }))
  expect((await here.history()).filter(({ kind }) => kind !== 'person')).toMatchObject([{ text: 'All done' }])
  expect(agent.unread).toEqual([])

  const prompts = async () =>
    (await thorp.api.runs.transcript({ id: first.id })).entries.flatMap(({ event }) =>
      event.type === 'prompt' ? event.text : [],
    )
  expect(await prompts()).toEqual([one.message.text, `@${here.handle} see`])
  await thorp.api.messages.delete({ id: one.message.id })
  expect((await prompts())[0]).toBe('[This message was deleted.]')
})

test('a run whose turn ends with a message unread goes on, and what it said before is no reply', async () => {
  const { first, agent, steer } = await atWork()
  await steer()
  await untilSent(agent)
  await agent.says('Old news')
  await agent.goesIdle()
  await agent.works()
  await agent.reads()
  await agent.says('Both are done')
  await agent.goesIdle()
  await first.ended()
  expect(await first.answers()).toMatchObject([{ text: 'Both are done' }])
})

test('a message that comes after the reply takes its own turn, and the work is published only then', async () => {
  const { first, agent, steer } = await atWork({ repo: thorp.makeRepo() })
  await agent.writes('wrong.txt')
  await agent.posts('Done')
  const late = await steer([write('right.txt'), reply('Mended')])
  await agent.goesIdle()
  expect((await first.ended()).publication.state).toBe('local')
  expect(await late.ended()).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  expect([agent.unread, await late.answers()]).toMatchObject([[], [{ text: 'Mended' }]])
})

test('when the CLI crashes, a message that it read shares the notice, and an unread one takes its own turn', async () => {
  const { first, agent, steer } = await atWork()
  const read = await steer()
  await untilSent(agent)
  await agent.reads()
  const unread = await steer([reply('Taken up')])
  await untilSent(agent)
  await agent.exits({ code: 'cliCrashed' })
  expect(await read.ended()).toMatchObject({ state: 'failed', replyId: (await first.ended()).replyId })
  expect((await unread.ended()).steering).toBeUndefined()
  expect(await unread.answers()).toMatchObject([{ text: 'Taken up' }])
})

test('a message waits for a worktree, and can be taken back meanwhile', async () => {
  const here = await scene(thorp, 'claude')
  const preparing = thorp.host.holds('preparing')
  const root = await here.say('root')
  const begun = here.begin({ thread: root.id })
  await preparing.reached
  const steer = (text) => here.mention([], { text, thread: root.id, queue: false })
  const [withdrawn] = [await steer('withdrawn'), await steer('kept')]
  await thorp.api.messages.delete({ id: withdrawn.message.id })
  preparing.open()
  const { agent } = await begun
  await untilSent(agent)
  expect(await agent.reads()).toContain('kept')
})

test('a message reaches an agent that waits for the background, and stopping it stops that run', async () => {
  const { first, agent, steer } = await atWork()
  await agent.emits({ type: 'background-started', id: 'build', description: 'A build' })
  await agent.goesIdle()
  await expect.poll(async () => (await first.now()).waitsUntil).toBeDefined()
  const steering = await steer()
  await untilSent(agent)
  await agent.works()
  await agent.reads()
  await thorp.api.runs.stop({ id: steering.id })
  expect(await steering.ended()).toMatchObject({ state: 'stopped', replyId: (await first.ended()).replyId })
})

test('--queue waits, and so does somebody who is not trusted, unless the run is at their level', async () => {
  const { here, first, agent } = await atWork()
  const where = { channel: here.channel, thread: first.message.id }
  const guest = await thorp.addPerson('ada')
  await thorp.api.channels.addMember({ channel: here.channel, person: guest.id })
  const guestSays = async (text) =>
    (await guest.api.messages.post({ ...where, text: `@${here.handle} ${text}` })).runs[0]

  const theirs = await guestSays(thorp.models.script([() => new Promise(() => {})]))
  const { runs } = await thorp.cli('post', here.channel, `@${here.handle} later`, '--thread', where.thread, '--queue')
  expect([theirs, ...runs].map(({ state, steering }) => [state, steering])).toEqual(
    Array(2).fill(['queued', undefined]),
  )
  await agent.posts('Done')
  await agent.goesIdle()
  await expect.poll(() => thorp.api.runs.get({ id: theirs.id })).toMatchObject({ step: 'working', trusted: false })
  expect((await guestSays('and this')).steering.runId).toBe(theirs.id)
})

test('a word on a plan that was never approved gets a plan too, when it takes its own turn', async () => {
  const here = await scene(thorp, 'claude')
  const first = await here.begin({ plan: true })
  const late = await here.mention([reply('Edited')], { thread: first.message.id, queue: false })
  await untilSent(first.agent)
  await first.agent.exits({ code: 'cliCrashed' })
  await late.ended()
  expect(late.requests().at(-1).toolResults).toEqual([expect.stringContaining('you are planning')])
})

test('a failed check wakes an agent whose last run was steered', async () => {
  const forge = await startGithub()
  onTestFinished(() => forge.close())
  forge.signIn(thorp.home)
  const repo = thorp.makeRepo({ remote: await forge.createRepo('steered') })
  const { here, first, agent, steer } = await atWork({ repo, followUps: 1 })
  await steer()
  await untilSent(agent)
  await agent.reads()
  await agent.writes('a.txt')
  await agent.posts('Done')
  await agent.goesIdle()
  await forge.setCheck('steered', (await first.ended()).publication.commit, { name: 'unit', state: 'failed' })
  await thorp.api.pulls.refresh({ id: first.id })
  await expect.poll(async () => (await here.runs())[2]?.askedBy).toContain('outsider')
})
