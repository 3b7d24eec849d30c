import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'

const thorp = useHub()

test('a question waits at the desk across a restart, and its answer reaches the agent', async () => {
  const here = await scene(thorp)
  const { agent, request, ended, answers } = await here.begin()
  const answered = agent.asks('Which colour?', ['red', 'blue'])
  const { id, questions } = await request()
  await thorp.restart()

  const answer = { type: 'reply', answers: { [questions[0].id]: ['blue'] } }
  await thorp.api.desk.answer({ id, answer })
  expect([await answered, await thorp.api.desk.list()]).toEqual([answer, []])
  await agent.posts('Blue it is')
  await agent.goesIdle()
  expect([await ended(), await answers()]).toMatchObject([{ state: 'done' }, [{ text: 'Blue it is' }]])
})

test.each([
  ['approve', 'pushed'],
  ['deny', 'none'],
])('an edit waits for its answer: %s', async (type, state) => {
  const here = await scene(thorp, 'claude', { permissions: 'ask', repo: thorp.makeRepo() })
  const mention = await here.mention([write('a.txt'), reply('Done')])
  await thorp.api.desk.answer({ id: (await mention.request()).id, answer: { type } })
  expect((await mention.ended()).publication.state).toBe(state)
})

test('what an agent asks while its machine is away reaches the desk when it is back', async () => {
  const machine = await thorp.addMachine('ada')
  const here = await scene(machine)
  const { agent, request } = await here.begin()
  machine.goesAway()
  agent.asks('Still there?')
  await machine.comesBack()
  expect(await request()).toMatchObject({ summary: 'Still there?', ownerId: machine.id })
})
