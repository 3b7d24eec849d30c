import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { giteaMissing, startGitea } from '../support/gitea.ts'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
let guest
beforeAll(async () => {
  thorp = await startThorp()
  guest = await thorp.addPerson('guest')
})
afterAll(() => thorp.close())

const call = (tool, input = {}) => ({ tool, input })
const resultsOf = ({ requests }) =>
  requests()
    .at(-1)
    .toolResults.map((result) => JSON.stringify(result))
const channelNamed = async (name) => (await thorp.api.channels.list()).find((channel) => channel.name === name)

describe.each(PROVIDERS)("Thorp's tools for %s", (provider) => {
  test('refuse a change at once, and the reply offers exactly that action to a person who may do it', async () => {
    const here = await scene(thorp, provider)
    const topic = call('channel_set_topic', { topic: 'Proposed' })
    const steps = [
      topic,
      topic,
      call('channel_create', { name: `New ${provider}` }),
      call('channel_invite', { name: 'Guest' }),
    ]
    const asked = await here.ask([...steps, reply('I need approval')])
    for (const result of resultsOf(asked).slice(0, 4)) expect(result).toContain('do not retry')
    expect(await thorp.cli('desk')).toEqual([])
    expect(await channelNamed(here.channel)).toMatchObject({ topic: '', memberIds: [expect.any(String)] })
    const { id, proposals } = asked.run
    expect(proposals.map(({ action }) => action)).toEqual([
      { tool: 'channel_set_topic', topic: 'Proposed' },
      { tool: 'channel_create', name: `new-${provider}`, topic: '' },
      { tool: 'channel_invite', personId: guest.id, name: 'guest' },
    ])

    await expect(guest.api.runs.act({ id, proposal: proposals[0].id })).rejects.toThrow('not allowed')
    for (const proposal of proposals) await thorp.cli('act', id, proposal.id)
    expect(await channelNamed(here.channel)).toMatchObject({
      topic: 'Proposed',
      memberIds: expect.arrayContaining([guest.id]),
    })
    expect(await channelNamed(`new-${provider}`)).toMatchObject({ repo: here.repo.path })
    expect((await thorp.run(['act', id, proposals[0].id])).stderr).toContain('already done')
  })

  test('do what the owner has allowed, and hide what the owner has turned off', async () => {
    const here = await scene(thorp, provider)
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
    const offered = JSON.stringify(asked.requests()[0].body)
    expect([offered.includes('channel_invite'), offered.includes('channel_create')]).toEqual([true, false])
  })

  test('read and search a private channel only from a run in it', async () => {
    const handle = `shared-${provider}`
    const [open, closed] = [
      await scene(thorp, provider, { handle }),
      await scene(thorp, provider, { handle, channel: { private: true } }),
    ]
    const stranger = await scene(thorp, provider)
    for (const [name, { say }] of Object.entries({ open, closed, stranger })) await say(`${provider}otter in-${name}`)
    const look = (other) => [
      call('search', { text: `${provider}otter` }),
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

  test('merge a pull request only at the commit that was shown', async ({ skip }) => {
    skip(Boolean(giteaMissing), giteaMissing)
    const gitea = await startGitea()
    try {
      gitea.signIn(thorp.home)
      const here = await scene(thorp, provider, { repo: thorp.makeRepo({ remote: await gitea.createRepo('app') }) })
      const first = await here.ask([write('one.txt'), reply('Opened')])
      const inThread = (steps) => here.ask([...steps, reply('Done')], { thread: first.message.id })
      const pull = () => gitea.api('GET', `repos/${gitea.user}/app/pulls/1`)

      const { run: stale } = await inThread([call('pull_request_merge'), write('two.txt')])
      expect(stale.proposals).toMatchObject([{ action: { number: 1, commit: first.run.publication.commit } }])
      await expect.poll(pull).toMatchObject({ head: { sha: stale.publication.commit }, mergeable: true })
      expect((await thorp.run(['act', stale.id, stale.proposals[0].id])).exitCode).toBe(1)
      expect((await pull()).merged).toBe(false)

      const { run } = await inThread([call('pull_request_merge', { number: 1 })])
      await thorp.cli('act', run.id, run.proposals[0].id)
      expect((await pull()).merged).toBe(true)
    } finally {
      await gitea.close()
    }
  })
})
