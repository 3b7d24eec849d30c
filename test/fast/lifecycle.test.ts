import { describe, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'

const thorp = useHub()

const refusal = async (...args) => (await thorp.run(args)).stderr

describe('while an agent works', () => {
  test.each([
    ['removing it', 'stoppedByRemoval', (here) => ['agent', 'remove', here.channel, here.handle]],
    ['archiving its channel', 'stoppedByArchive', (here) => ['channel', 'archive', here.channel]],
    [
      'changing the folder',
      'stoppedByFolder',
      (here) => ['channel', 'set', here.channel, '--repo', thorp.makeRepo().path],
    ],
  ])('%s needs a confirmation, stops its runs and saves its work', async (_, code, command) => {
    const here = await scene(thorp, 'claude', { memory: 'resident', repo: thorp.makeRepo() })
    const held = gate()
    const working = await here.mention([write('unfinished.txt'), held.step])
    const queued = await here.mention([reply('Never')])
    await held.reached
    expect(await refusal(...command(here))).toContain('--stop-runs')
    expect(await working.now()).toMatchObject({ state: 'running', stopping: false })

    await thorp.cli(...command(here), '--stop-runs')
    const run = await working.ended()
    expect(run).toMatchObject({ state: 'stopped', publication: { state: 'local' } })
    expect(here.repo.git('show', `${run.branch}:unfinished.txt`)).toBe('new')
    for (const { answers } of [working, queued]) expect(await answers()).toMatchObject([{ problem: { code } }])
  })

  test('its transcript grows, and a retry goes on from the work of a failed run', async () => {
    const here = await scene(thorp, 'claude', { repo: thorp.makeRepo(), permissions: 'run' })
    const held = gate()
    const steps = [{ text: 'Looking around.', shell: 'echo half > work.txt; echo printed-$((6*7))' }, held.step]
    const mention = await here.mention(steps)
    await held.reached
    await expect
      .poll(async () => (await thorp.cli('show', mention.id)).map(({ event }) => event))
      .toMatchObject([
        { text: 'Looking around.' },
        { type: 'tool-started' },
        { output: expect.stringContaining('printed-42') },
      ])
    expect((await thorp.cli('diff', mention.id)).patch).toContain('+half')
    const given = await thorp.cli('show', mention.id, '--given')
    const [request] = mention.requests()
    expect(request.system).toContain(given.brief)
    for (const part of [given.context, given.request]) expect(request.text).toContain(part)
    expect(await refusal('retry', mention.id)).toContain('failed or been stopped')

    held.open({ status: 500 })
    const failed = await mention.ended()
    steps.splice(0, 2, { shell: 'echo rest >> work.txt' }, reply('Finished'))
    const retried = await thorp.api.runs.wait({ id: (await thorp.cli('retry', mention.id)).id })
    expect(retried).toMatchObject({ state: 'done', branch: failed.branch })
    expect(gitIn(here.repo.remote, thorp.env)('show', `${retried.branch}:work.txt`)).toBe('half\nrest')
    expect(await refusal('retry', mention.id)).toContain('latest run')
  })
})

test('an archived channel can be read but not posted to, until it is opened again', async () => {
  const here = await scene(thorp, 'claude')
  await here.say('kept')
  await thorp.cli('channel', 'archive', here.channel)
  expect(await refusal('post', here.channel, 'hello')).toContain('archived')
  expect(await thorp.cli('history', here.channel)).toMatchObject([{ text: 'kept' }])
  await thorp.cli('channel', 'unarchive', here.channel)
  await here.say('again')
})

test('after a change of folder, an old thread starts a branch in the new repository', async () => {
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
  const first = await here.ask([write('old.txt'), reply('Done')])
  const other = thorp.makeRepo()
  await thorp.cli('channel', 'set', here.channel, '--repo', other.path)
  const { run } = await here.ask([write('new.txt'), reply('Done')], { thread: first.message.id })
  expect(other.git('ls-tree', '--name-only', run.branch)).toBe('README.md\nnew.txt')
})

test('a handle is numbered or shared, and never reused', async () => {
  const add = (channel, ...flags) => ['agent', 'add', channel, '--provider', 'codex', ...flags]
  const first = await scene(thorp, 'codex', { handle: 'scribe', memory: 'resident' })
  const second = await scene(thorp, 'codex', { handle: 'scribe', memory: 'resident', channel: { private: true } })
  const asked = [await first.ask([reply('In one')], { text: 'pelican' }), await second.ask([reply('In the other')])]
  expect(asked[0].run.sessionId).not.toBe(asked[1].run.sessionId)
  expect(asked[1].requests()[0].text).not.toContain('pelican')

  const page = await thorp.cli('agent', 'show', '@Scribe')
  expect(page.runs.map(({ id }) => id)).toEqual(asked.map(({ id }) => id))
  expect(page.messages.filter(({ kind }) => kind === 'agent')).toMatchObject([
    { text: 'In one' },
    { text: 'In the other' },
  ])
  const guest = await thorp.addPerson('guest')
  await guest.api.channels.addMember({ channel: first.channel, person: guest.id })
  expect((await guest.api.agents.history({ handle: 'scribe' })).runs).toMatchObject([{ id: asked[0].id }])
  await expect(guest.api.agents.add({ channel: first.channel, provider: 'codex' })).rejects.toThrow('your own machine')

  expect(await refusal(...add(first.channel, '--handle', 'scribe'))).toContain('already in this channel')
  expect(await refusal('agent', 'add', first.channel, '--provider', 'claude', '--handle', 'scribe')).toContain(
    '@scribe2',
  )
  for (const { channel } of [first, second]) await thorp.cli('agent', 'remove', channel, 'scribe')
  expect(await refusal(...add(first.channel, '--handle', 'scribe'))).toContain('never reused')
  expect((await thorp.cli('agent', 'show', 'scribe')).runs).toHaveLength(2)
})
