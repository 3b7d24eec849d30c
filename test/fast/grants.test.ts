import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'

const thorp = useHub()

const host = (host) => [
  { type: 'host', host },
  { type: 'host', host },
]
const leaving = (command) => [{ type: 'command', command }, { type: 'outside' }]
const APPROVED = { type: 'approve' }

test('a grant answers the like of its request across a restart, until it is withdrawn or its task is done', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'sandbox' })
  const { agent, request, now, ended, id } = await here.begin()
  const waiting = ['docker compose up', 'docker compose up -d'].map((command) => agent.requests(...leaving(command)))
  await expect.poll(() => thorp.api.desk.list()).toHaveLength(2)
  const first = await request()
  expect((await thorp.run(['desk'])).stdout).toMatch(/leave the sandbox.*start with "docker compose up", outside/s)
  expect(await thorp.cli('approve', first.id, '--for', 'task')).toEqual({ id: first.id })
  expect(await Promise.all(waiting)).toEqual([APPROVED, APPROVED])

  await thorp.restart()
  expect(await agent.requests(...leaving('docker compose up db'))).toEqual(APPROVED)
  const { taskId } = await now()
  const [grant] = await thorp.cli('grants', taskId)
  expect(await thorp.cli('grants', taskId, '--withdraw', grant.id)).toEqual([])
  const again = agent.requests(...leaving('docker compose up'))
  await thorp.cli('deny', (await request()).id, 'Use the kumquat instead')
  await again

  const { entries } = await thorp.api.runs.transcript({ id })
  const answers = entries.map(({ event }) => event).filter(({ type }) => type === 'answered')
  expect(answers.map(({ answer, grant }) => grant ?? answer.reason)).toEqual([
    true,
    true,
    true,
    'Use the kumquat instead',
  ])
  expect(await thorp.cli('search', 'kumquat')).toMatchObject([{ kind: 'transcript', id }])

  const last = agent.requests(...host('example.test'))
  await thorp.cli('approve', (await request()).id, '--for', 'task')
  await last
  await agent.posts('Done')
  await agent.goesIdle()
  await ended()
  expect(await thorp.api.tasks.get({ id: taskId })).toMatchObject({ state: 'done', grants: [] })
})

test('a resident loses a withdrawn host with its next run, and keeps its conversation', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'sandbox', memory: 'resident', repo: thorp.makeRepo() })
  const { agent, request, ended, message } = await here.begin({ text: 'remember the quince' })
  const reached = agent.requests(...host('example.test'))
  await thorp.cli('approve', (await request()).id, '--for', 'task')
  await reached
  await agent.writes('a')
  await agent.posts('Done')
  await agent.goesIdle()
  const { taskId, sessionId } = await ended()
  const followUp = () => here.ask([reply('Again')], { thread: message.id })
  expect((await followUp()).run).toMatchObject({ taskId, sessionId })

  const [grant] = await thorp.cli('grants', taskId)
  await thorp.cli('grants', taskId, '--withdraw', grant.id)
  const { run, requests } = await followUp()
  expect(run).toMatchObject({ taskId, state: 'done' })
  expect(run.sessionId).not.toBe(sessionId)
  expect(requests()[0].agent.spec.resume).toBeDefined()
  expect(requests()[0].text).toContain('quince')
  expect((await followUp()).run.sessionId).toBe(run.sessionId)
})

test('a grant holds in no other task, and a host can be kept for the channel', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'sandbox' })
  const [one, two] = [await here.begin(), await here.begin()]
  one.agent.requests(...leaving('make'))
  const { id } = await one.request()
  await expect(thorp.api.desk.answer({ id, answer: APPROVED, for: 'channel' })).rejects.toThrow('Only a host')
  await expect(thorp.api.desk.answer({ id, answer: { type: 'deny' }, for: 'task' })).rejects.toThrow('approved once')
  await thorp.cli('approve', id, '--for', 'task')
  two.agent.requests(...leaving('make'))
  await thorp.cli('deny', (await two.request()).id)

  one.agent.requests(...host('api.example.test'))
  await thorp.cli('approve', (await one.request()).id, '--for', 'channel')
  expect((await here.begin()).agent.spec.policy.hosts).toEqual(['api.example.test'])
})

test('a wake by someone who is not trusted asks, with no grants, folders or set-up', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'sandbox', unattended: true })
  const lists = ['--allow-hosts', 'ＨＴＴＰＳ://Docs.Example.test/page，*.example.test', '--read-folders', '~/shared']
  await thorp.cli('channel', 'set', here.channel, ...lists)
  const hosts = ['docs.example.test', '*.example.test']
  const own = await here.ask([reply('Done')])
  expect(own.run.policy).toEqual({
    reach: 'sandbox',
    edge: 'deny',
    hosts,
    folders: ['~/shared'],
    grants: true,
    ownSetup: true,
  })

  const guest = await thorp.addPerson('ada')
  await thorp.api.channels.addMember({ channel: here.channel, person: guest.id })
  const held = gate()
  await guest.api.messages.post({ channel: here.channel, text: `@${here.handle} ${thorp.models.script([held.step])}` })
  const { agent } = await held.reached
  expect(agent.spec.policy).toEqual({ reach: 'read', edge: 'ask', hosts, folders: [], grants: false, ownSetup: false })
  agent.requests(...host('example.test'))
  await expect.poll(() => thorp.api.desk.list()).toHaveLength(1)
  const [{ id }] = await thorp.api.desk.list()
  await expect(thorp.api.desk.answer({ id, answer: APPROVED, for: 'task' })).rejects.toThrow('approved once')
})

test('a new agent works in the sandbox, and the reply of an unattended one lists what was denied', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'sandbox', unattended: true })
  const add = (...flags) => thorp.cli('agent', 'add', here.channel, '--provider', ...flags)
  expect([await add('codex'), await add('acp', '--command', 'agent')]).toMatchObject([
    { permissions: 'sandbox', unattended: false },
    { permissions: 'ask' },
  ])
  const refused = await thorp.run(['agent', 'set', here.channel, 'codex', '--permissions', 'ask', '--unattended'])
  expect(refused.stderr).toContain('cannot be unattended')
  for (const list of ['*', '*.com', 'a b']) {
    expect((await thorp.run(['channel', 'set', here.channel, '--allow-hosts', list])).stderr).toContain('Write a host')
  }

  const { agent, ended } = await here.begin()
  await agent.emits(...['example.test', 'sudo make', 'example.test'].map((summary) => ({ type: 'denied', summary })))
  await agent.posts('Partly done')
  await agent.goesIdle()
  await ended()
  expect((await thorp.run(['history', here.channel])).stdout).toMatch(
    /Partly done\s+.* denied:\s+example.test\s+sudo make\s*$/,
  )
})
