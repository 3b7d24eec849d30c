import { beforeEach, describe, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'

const thorp = useHub()

const inRepository = () => scene(thorp, 'claude', { repo: thorp.makeRepo() })
const branchesOn = (remote) => gitIn(remote, thorp.env)('branch', '--format=%(refname:short)').split('\n')

describe('every way that a run ends gives one reply or notice', () => {
  let here
  beforeEach(async () => {
    here = await scene(thorp, 'claude')
  })

  test('a post, then closing text', async () => {
    const { run, answers, message } = await here.ask([reply('The answer'), { text: 'I have posted it.' }])
    expect(await answers()).toMatchObject([{ kind: 'agent', text: 'The answer', threadId: null, replyTo: message.id }])
    expect(run).toMatchObject({ state: 'done', branch: null, worktree: null, publication: { state: 'none' } })
  })

  test('progress, a final post and a second final post', async () => {
    const { answers, requests, id } = await here.ask([reply('Looking', { final: false }), reply('One'), reply('Two')])
    expect(await answers()).toMatchObject([{ text: 'One' }])
    expect((await here.history()).filter(({ runId }) => runId === id)).toMatchObject([{ progress: true }, {}])
    expect(JSON.stringify(requests().at(-1).toolResults)).toContain('already replied')
  })

  test('text without a post', async () => {
    const here = await inRepository()
    const { run, answers } = await here.ask([{ text: 'Let me see.', ...write('a.txt') }, { text: 'Only text' }])
    expect(await answers()).toMatchObject([{ kind: 'agent', text: 'Only text' }])
    expect(run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  })

  test('no word and no change', async () => {
    const { run, answers } = await here.ask([{ silent: true }])
    expect(await answers()).toMatchObject([{ kind: 'notice', problem: { code: 'saidNothing' } }])
    expect(run.state).toBe('failed')
  })

  test('a final post after which the provider does not come to rest', async () => {
    const here = await inRepository()
    const { now, ended, answers } = await here.mention([write('b.txt'), reply('Finished'), gate().step])
    await expect.poll(answers).toHaveLength(1)
    function later() {
      thorp.clock.advance(1)
      return now()
    }
    await expect.poll(later).not.toMatchObject({ step: 'working' })
    const run = await ended()
    expect(await answers()).toMatchObject([{ text: 'Finished' }])
    expect(run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  })

  test('a final post after which the model fails', async () => {
    const { run, answers } = await here.ask([reply('Finished'), { status: 500 }])
    expect(await answers()).toMatchObject([{ text: 'Finished' }])
    expect(run.state).toBe('done')
  })

  test("a sub-agent's final post", async () => {
    const child = gate()
    const mention = await here.mention([
      { subagent: [reply('From the child'), child.step] },
      async () => {
        await child.reached
        child.open({ text: 'child done' })
        return reply('From the parent')
      },
    ])
    await mention.ended()
    expect(await mention.answers()).toMatchObject([{ text: 'From the parent' }])
    expect(await here.history()).toContainEqual(expect.objectContaining({ text: 'From the child', progress: true }))
  })

  test.each([
    ['a usage limit', 'usageLimit', /limit/i],
    ['an expired sign-in', 'cliSignedOut', /sign/i],
    ['no credit', 'noCredit', /credit/i],
  ])('%s, with the work kept and not pushed, and no second try', async (_, code, cause) => {
    const here = await inRepository()
    const failure = { fails: { code, params: { name: 'Claude Code', command: 'claude auth login' } } }
    const { run, answers, requests } = await here.ask([write('kept.txt', 'half done\n'), failure])
    expect(requests()).toHaveLength(2)
    expect(await answers()).toMatchObject([{ kind: 'notice', text: expect.stringMatching(cause) }])
    expect(run).toMatchObject({ state: 'failed', publication: { state: 'local' } })
    expect(here.repo.git('show', `${run.branch}:kept.txt`)).toBe('half done')
    expect(branchesOn(here.repo.remote)).not.toContain(run.branch)
  })

  test('a stop, of a working run and of one queued behind it', async () => {
    const here = await inRepository()
    const held = gate()
    const first = await here.mention([write('stopped.txt'), held.step])
    const second = await here.mention([reply('Never')], { thread: first.message.id })
    await held.reached
    expect(await second.now()).toMatchObject({ state: 'queued', queuedBehind: first.id })
    for (const mention of [second, first]) {
      expect(await thorp.cli('stop', mention.id)).toMatchObject({ state: 'stopped' })
      expect(await mention.answers()).toMatchObject([{ kind: 'notice', problem: { code: 'stoppedBy' } }])
    }
    const { branch } = await first.now()
    expect(here.repo.git('show', `${branch}:stopped.txt`)).toBe('new')
    expect(branchesOn(here.repo.remote)).not.toContain(branch)
    expect(second.requests()).toEqual([])
  })

  test('a stop while it waits for permission, which clears the desk', async () => {
    const asking = await scene(thorp, 'claude', { permissions: 'ask' })
    const mention = await asking.mention([{ shell: 'touch never.txt' }])
    await mention.request()
    expect(await thorp.cli('stop', mention.id)).toMatchObject({ state: 'stopped', publish: 'none' })
    expect(await mention.answers()).toHaveLength(1)
    expect((await thorp.cli('desk')).filter(({ runId }) => runId === mention.id)).toEqual([])
  })
})

test('a notice says so when the handle is a near miss, an agent of another channel or a removed one', async () => {
  const elsewhere = await scene(thorp, 'claude', { handle: 'reviewer' })
  const here = await scene(thorp, 'claude', { handle: 'helper2' })
  const gone = await scene(thorp, 'claude', { handle: 'tester' })
  await thorp.api.agents.remove({ channel: gone.channel, handle: 'tester' })
  await here.say(`@helper @${elsewhere.handle} @tester @somebody hello`)
  expect((await here.history()).slice(1).map(({ problem }) => problem)).toEqual([
    { code: 'agentMisspelled', params: { handle: 'helper', meant: 'helper2' } },
    { code: 'agentNotHere', params: { handle: 'reviewer' } },
    { code: 'agentRetired', params: { handle: 'tester' } },
  ])
})
