import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { listenLive, outcomeOf } from '../support/team.ts'

const thorp = useHub()

test("a private channel's agent is as good as missing to an outsider", async () => {
  const { api } = await thorp.addPerson('Outsider')
  const hidden = await scene(thorp, 'claude', { handle: 'merger', channel: { private: true } })
  await hidden.ask([reply('Done')])
  await thorp.api.agents.add({ channel: hidden.channel, provider: 'claude' })
  const open = await scene(thorp, 'codex')
  await open.ask([reply('Done')])
  await thorp.api.agents.remove({ channel: open.channel, handle: 'codex' })

  expect(await api.agents.handles()).toMatchObject([{ handle: 'codex', retired: true }])
  expect(await api.agents.nextHandles()).toEqual({ claude: 'claude2', codex: 'codex2', acp: 'acp' })
  expect(await outcomeOf(api.agents.history({ handle: 'merger' }))).toBe('noSuchHandle')
  await api.channels.create({ name: 'own' })
  const { missed } = await api.messages.post({ channel: 'own', text: '@merger @nobody' })
  expect(missed.map(({ reason }) => reason)).toEqual(['unknown', 'unknown'])
  expect((await api.messages.list({ channel: 'own' })).messages).toHaveLength(1)

  await thorp.api.channels.addMember({ channel: hidden.channel, person: 'Outsider' })
  expect(await api.agents.handles()).toHaveLength(3)
})

test("an agent's standing instructions and command reach nobody but its owner", async () => {
  const { api, token } = await thorp.addPerson('Admin', 'admin')
  const { channel, handle, ask } = await scene(thorp, 'acp', {
    permissions: 'ask',
    instructions: 'hush',
    command: 'a hush',
  })
  await api.channels.addMember({ channel, person: 'Admin' })
  const live = await listenLive(thorp.url, token)
  await thorp.api.agents.update({ channel, handle, instructions: 'hush more' })
  const { id } = await ask([reply('Done')])
  await expect.poll(() => live.changes().some(({ type }) => type === 'agent')).toBe(true)

  const readBy = async (api) => [await api.agents.list({ channel }), await api.runs.given({ id })]
  expect(JSON.stringify([await readBy(api), live.frames])).not.toContain('hush')
  expect(await readBy(thorp.api)).toMatchObject([
    [{ instructions: 'hush more', command: 'a hush' }],
    { brief: expect.stringContaining('hush more') },
  ])
})

test('a message that is deleted while a run is on its way is not recorded afterwards', async () => {
  const here = await scene(thorp, 'claude', { memory: 'resident' })
  const said = await here.say('a regret')
  const waits = gate()
  const reading = await here.mention([waits.step])
  const { agent } = await waits.reached
  const output = await agent.calls('channel_history')
  expect(output).toContain('a regret')
  await thorp.api.messages.delete({ id: said.id })
  await agent.emits({ type: 'tool-ended', id: 'late', ok: true, output })
  waits.open(reply('Done'))
  await reading.ended()
  expect(JSON.stringify(await thorp.api.runs.transcript({ id: reading.id }))).not.toContain('regret')

  const preparing = thorp.host.holds('preparing')
  const late = await here.mention([reply('Done')], { text: 'another regret' })
  await preparing.reached
  await thorp.api.messages.delete({ id: late.message.id })
  preparing.open()
  expect((await late.ended()).state).toBe('stopped')
  expect(JSON.stringify(await thorp.api.runs.given({ id: late.id }))).not.toContain('regret')
})

test('a deleted message leaves a search result that was posted, and the prompts that had that post', async () => {
  const here = await scene(thorp, 'claude', { tools: { search: 'approval' } })
  const said = await here.say('the walrus is a regret')
  await here.say('the walrus stays')
  const { run } = await here.ask([{ tool: 'search', input: { text: 'walrus' } }, reply('May I?')])
  await thorp.api.runs.act({ id: run.id, proposal: run.proposals[0].id })
  const later = await here.ask([reply('Done')])
  await thorp.api.messages.delete({ id: said.id })
  expect(JSON.stringify([await here.history(), await thorp.api.runs.given({ id: later.id })])).not.toContain('regret')
  expect((await thorp.api.search.find({ text: 'stays', kind: 'message' })).hits).toHaveLength(2)
})

test('a client that resumes is not sent a message that has been deleted since', async () => {
  const { token } = await thorp.addPerson('Reader')
  const here = await scene(thorp, 'claude')
  const [{ epoch, seq }] = (await listenLive(thorp.url, token)).frames
  await thorp.api.messages.delete({ id: (await here.say('a regret')).id })
  const resumed = await listenLive(thorp.url, token, `?epoch=${epoch}&after=${seq}`)
  expect(resumed.frames).toMatchObject([{ type: 'snapshot' }])
})
