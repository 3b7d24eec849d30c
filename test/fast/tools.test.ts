import { beforeEach, describe, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene } from '../support/scenes.ts'

const thorp = useHub()
let guest
beforeEach(async () => {
  guest = await thorp.addPerson('guest')
})

const call = (tool, input = {}) => ({ tool, input })
const resultsOf = ({ requests }) =>
  requests()
    .at(-1)
    .toolResults.map((result) => JSON.stringify(result))
const channelNamed = async (name) => (await thorp.api.channels.list()).find((channel) => channel.name === name)

describe('Thorp’s tools', () => {
  test('refuse a change at once, and the reply offers exactly that action to a person who may do it', async () => {
    const here = await scene(thorp, 'claude')
    const topic = call('channel_set_topic', { topic: 'Proposed' })
    const steps = [topic, topic, call('channel_create', { name: 'New one' }), call('channel_invite', { name: 'Guest' })]
    const asked = await here.ask([...steps, reply('I need approval')])
    for (const result of resultsOf(asked).slice(0, 4)) expect(result).toContain('do not retry')
    expect(await thorp.cli('desk')).toEqual([])
    expect(await channelNamed(here.channel)).toMatchObject({ topic: '', memberIds: [expect.any(String)] })
    const { id, proposals } = asked.run
    expect(proposals.map(({ action }) => action)).toEqual([
      { tool: 'channel_set_topic', topic: 'Proposed' },
      { tool: 'channel_create', name: 'new-one', topic: '' },
      { tool: 'channel_invite', personId: guest.id, name: 'guest' },
    ])

    await expect(guest.api.runs.act({ id, proposal: proposals[0].id })).rejects.toThrow('not allowed')
    for (const proposal of proposals) await thorp.cli('act', id, proposal.id)
    expect(await channelNamed(here.channel)).toMatchObject({
      topic: 'Proposed',
      memberIds: expect.arrayContaining([guest.id]),
    })
    expect(await channelNamed('new-one')).toMatchObject({ repo: here.repo.path })
    expect((await thorp.run(['act', id, proposals[0].id])).stderr).toContain('already done')
  })

  test('do what the owner has allowed, and hide what the owner has turned off', async () => {
    const here = await scene(thorp, 'claude')
    await thorp.cli(
      'agent',
      'set',
      here.channel,
      here.handle,
      '--tool',
      'channel_set_topic=allowed',
      '--tool',
      'channel_create=off',
    )
    const asked = await here.ask([
      call('channel_set_topic', { topic: 'Allowed' }),
      call('channel_members'),
      reply('Done'),
    ])
    expect((await channelNamed(here.channel)).topic).toBe('Allowed')
    expect(asked.run.proposals).toEqual([])
    expect(resultsOf(asked)[1]).toMatch(new RegExp(`You.*${here.handle}`))
    const offered = asked.requests()[0].agent.spec.tools
    expect([offered.includes('channel_invite'), offered.includes('channel_create')]).toEqual([true, false])
  })

  test('read and search a private channel only from a run in it', async () => {
    const handle = 'shared'
    const [open, closed] = [
      await scene(thorp, 'claude', { handle }),
      await scene(thorp, 'claude', { handle, channel: { private: true } }),
    ]
    const stranger = await scene(thorp, 'claude')
    for (const [name, { say }] of Object.entries({ open, closed, stranger })) await say(`otter in-${name}`)
    const look = (other) => [
      call('search', { text: 'otter' }),
      call('channel_history', { channel: other.channel }),
      reply('Done'),
    ]

    const [searched, read] = resultsOf(await open.ask(look(closed)))
    expect([searched.match(/in-\w+/g), read]).toEqual([['in-open'], expect.stringContaining('There is no channel')])
    const [searchedWithin, readFromWithin] = resultsOf(await closed.ask(look(open)))
    expect([searchedWithin.match(/in-\w+/g), readFromWithin]).toEqual([
      ['in-closed', 'in-open'],
      expect.stringContaining('in-open'),
    ])
  })
})
