import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { contextOf, reply, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'

const thorp = useHub()

const remembering = (options = {}) => scene(thorp, 'claude', { memory: 'thread', ...options })
const conversationOf = ({ session }) => session.providerSessionId
const told = ({ requests }) => contextOf(requests().at(-1)).map(({ text }) => text)
const noticesOf = async (here) => (await here.history()).flatMap(({ problem }) => problem?.code ?? [])

test('a new agent remembers its task, and a follow-up or a retry is told only what is new', async () => {
  const here = await scene(thorp, 'claude', { memory: undefined })
  for (let note = 0; note < 20; note++) await here.say(`note ${note}`)
  const thread = (await here.say('root')).id
  const first = await here.ask([reply('Done')], { thread })
  await here.say('news', { thread })
  await thorp.restart()

  const second = await here.ask([{ text: 'Trying', shell: 'true' }, { status: 400 }], { thread })
  expect([second.run.state, told(second)]).toEqual(['failed', ['news']])
  const retry = await thorp.api.runs.wait(await thorp.api.runs.retry({ id: second.id }))
  expect([second.run, retry].map(conversationOf)).toEqual([first.run, first.run].map(conversationOf))
  expect(conversationOf((await here.ask([reply('Another task')])).run)).not.toBe(conversationOf(first.run))
})

test('a brief that has changed is sent once, and `agent fresh` starts a new conversation', async () => {
  const here = await remembering()
  const first = await here.ask([reply('Done')])
  const followUp = () => here.ask([reply('Done')], { thread: first.message.id })
  await thorp.api.agents.update({ channel: here.channel, handle: here.handle, instructions: 'Be brief.' })
  const { id } = await followUp()
  expect((await followUp()).requests()[0].text.split('Be brief.')).toHaveLength(2)
  const { context, request } = await thorp.api.runs.given({ id })
  expect(context + request).not.toContain('Be brief.')

  await thorp.cli('agent', 'fresh', here.channel, here.handle)
  expect(conversationOf((await followUp()).run)).not.toBe(conversationOf(first.run))
})

test('somebody who is not trusted has a conversation of their own', async () => {
  const here = await remembering()
  const first = await here.ask([reply('Done')])
  const thread = first.message.id
  const guest = await thorp.addPerson('ada')
  await thorp.api.channels.addMember({ channel: here.channel, person: guest.id })
  async function guestAsks() {
    const text = `@${here.handle} ${thorp.models.script([reply('Done')])}`
    return thorp.api.runs.wait((await guest.api.messages.post({ channel: here.channel, text, thread })).runs[0])
  }
  const runs = [await guestAsks(), (await here.ask([reply('Done')], { thread })).run, await guestAsks()]
  const [theirs, own] = [runs[0], first.run].map(conversationOf)
  expect(theirs).not.toBe(own)
  expect(runs.map(conversationOf)).toEqual([theirs, own, theirs])
})

test('a conversation that is gone is started anew from the whole task', async () => {
  const here = await remembering()
  const first = await here.ask([reply('First answer')])
  const thread = first.message.id
  for (let note = 0; note < 14; note++) await here.say(`note ${note}`, { thread })
  thorp.host.losesConversations()
  const second = await here.ask([reply('Second answer')], { thread })
  expect(await second.answers()).toMatchObject([{ text: 'Second answer' }])
  expect(told(second).slice(0, 2)).toEqual([first.message.text, 'First answer'])
  expect(await noticesOf(here)).toEqual(['anewGone'])
  expect(await thorp.api.desk.list()).toEqual([])
})

test('a stop between two tries at a conversation holds', async () => {
  const here = await remembering()
  const first = await here.ask([reply('Done')])
  thorp.host.losesConversations()
  const { stop } = thorp.host.commands
  thorp.host.commands.stop = async (order) => {
    thorp.host.commands.stop = stop
    await thorp.api.runs.stop((await here.runs())[1])
    return stop(order)
  }
  expect((await here.ask([reply('Too late')], { thread: first.message.id })).run.state).toBe('stopped')
})

test('a CLI that fails to resume once gets a second try', async () => {
  const here = await remembering()
  const first = await here.ask([reply('Done')])
  const tries = [{ fails: { code: 'cliCrashed' } }, reply('Done')]
  const { run } = await here.ask([() => tries.shift()], { thread: first.message.id })
  expect([run.state, conversationOf(run), await noticesOf(here)]).toEqual(['done', conversationOf(first.run), []])
})

test('it starts anew only once, and a failure that is not the conversation’s does not cost it', async () => {
  const here = await remembering()
  const first = await here.ask([reply('Done')])
  const thread = first.message.id
  const refused = await here.ask([{ status: 400 }], { thread })
  expect([refused.run.state, refused.requests().length]).toEqual(['failed', 2])
  await here.ask([{ fails: { code: 'usageLimit' } }], { thread })
  expect(await noticesOf(here)).toEqual(['anewUnusable', 'turnFailed', 'usageLimit'])
  expect(conversationOf((await here.ask([reply('Done')], { thread })).run)).toBe(conversationOf(first.run))
})

test('a fresh agent too gets the first request whole, and the attachments of the thread', async () => {
  const here = await scene(thorp, 'claude', { memory: 'fresh' })
  writeFiles(thorp.dir, { 'design.png': 'a', 'log.txt': 'b', 'other.txt': 'c' })
  const thread = (await thorp.cli('post', here.channel, 'root', '--attach', 'design.png')).id
  const first = await here.ask([reply('Done')], { thread, text: 'y'.repeat(700) })
  await thorp.cli('post', here.channel, 'a log', '--thread', thread, '--attach', 'log.txt')
  await thorp.cli('post', here.channel, 'elsewhere', '--attach', 'other.txt')
  for (let note = 0; note < 14; note++) await here.say(`note ${note}`, { thread })

  const second = await here.ask([reply('Done')], { thread })
  expect(conversationOf(second.run)).not.toBe(conversationOf(first.run))
  expect(told(second)).toContain(first.message.text)
  expect(contextOf(second.requests()[0]).flatMap(({ paths = [] }) => paths)).toEqual(['design.png', 'log.txt'])
})
